//! OPB, the text of the Pseudo-Boolean Competition. It holds nothing of the lab's own header.
//!
//! ```text
//! * #variable= 3 #constraint= 2
//! +1 x1 +1 x2 = 1 ;
//! -1 x2 -1 x3 >= -1 ;
//! ```

pub(crate) mod read;
pub(crate) mod write;
