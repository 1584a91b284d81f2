//! Disjoint paths and cycles that can be cut and linked in logarithmic time.
//!
//! Each is a splay tree of its vertices in order (Sleator and Tarjan). A subtree is reversed by a
//! flag that is passed down later. A cycle is a path whose root says that its ends are linked.

use super::two_matching::FREE;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    children: [u32; 2],
    /// Whether this subtree is still to be reversed.
    reversed: bool,
    /// At a root: whether the chain is a cycle.
    closed: bool,
}

pub(crate) struct Chains {
    nodes: Vec<Node>,
    cycles: usize,
    ancestors: Vec<u32>,
}

impl Chains {
    /// Every vertex on its own.
    pub fn new(order: usize) -> Self {
        let node = Node { parent: FREE, children: [FREE; 2], reversed: false, closed: false };
        Chains { nodes: vec![node; order], cycles: 0, ancestors: Vec::new() }
    }

    /// How many of the chains are cycles.
    pub fn cycles(&self) -> usize {
        self.cycles
    }

    /// Whether two different vertices are on one chain.
    pub fn together(&mut self, a: u32, b: u32) -> bool {
        self.splay(a);
        self.splay(b);
        self.node(a).parent != FREE
    }

    /// Adds an edge between two ends of paths.
    pub fn link(&mut self, a: u32, b: u32) {
        if self.together(a, b) {
            self.node(b).closed = true;
            self.cycles += 1;
            return;
        }
        self.node(a).reversed = self.node(a).children[1] != FREE;
        self.node(b).reversed = self.node(b).children[0] != FREE;
        self.pass_down(a);
        self.attach(a, 1, b);
    }

    /// Removes an edge.
    pub fn cut(&mut self, a: u32, b: u32) {
        self.together(a, b);
        let was_closed = std::mem::take(&mut self.node(b).closed);
        self.cycles -= usize::from(was_closed);
        // Splaying `b` has left `a`, the root before it, one or two levels down.
        let parent = self.node(a).parent;
        let top = if parent == b { a } else { parent };
        let side = usize::from(self.node(b).children[1] == top);
        let is_next = self.node(a).children[1 - side] == FREE
            && (top == a || self.node(top).children[1 - side] == a);
        if !is_next {
            return;
        }
        self.attach(b, side, FREE);
        self.node(top).parent = FREE;
        if was_closed {
            let end = self.end(top, side);
            self.splay(end);
            self.attach(end, side, b);
        }
    }

    #[inline]
    fn node(&mut self, v: u32) -> &mut Node {
        &mut self.nodes[v as usize]
    }

    #[inline]
    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        self.node(parent).children[side] = child;
        if child != FREE {
            self.node(child).parent = parent;
        }
    }

    #[inline]
    fn pass_down(&mut self, v: u32) {
        if std::mem::take(&mut self.node(v).reversed) {
            self.node(v).children.swap(0, 1);
            for child in self.node(v).children.into_iter().filter(|&child| child != FREE) {
                self.node(child).reversed ^= true;
            }
        }
    }

    /// The first (side 0) or last vertex of a subtree.
    fn end(&mut self, mut v: u32, side: usize) -> u32 {
        loop {
            self.pass_down(v);
            match self.node(v).children[side] {
                FREE => return v,
                child => v = child,
            }
        }
    }

    #[inline]
    fn side(&mut self, v: u32) -> usize {
        let parent = self.node(v).parent;
        usize::from(self.node(parent).children[1] == v)
    }

    /// Moves `v` above its parent.
    #[inline]
    fn rotate(&mut self, v: u32) {
        let (parent, side) = (self.node(v).parent, self.side(v));
        let (grandparent, inner) = (self.node(parent).parent, self.node(v).children[1 - side]);
        if grandparent == FREE {
            self.node(v).parent = FREE;
        } else {
            let parent_side = self.side(parent);
            self.attach(grandparent, parent_side, v);
        }
        self.attach(parent, side, inner);
        self.attach(v, 1 - side, parent);
    }

    /// Makes `v` the root of its tree.
    fn splay(&mut self, v: u32) {
        let mut root = v;
        self.ancestors.push(v);
        while self.node(root).parent != FREE {
            root = self.node(root).parent;
            self.ancestors.push(root);
        }
        while let Some(ancestor) = self.ancestors.pop() {
            self.pass_down(ancestor);
        }
        self.node(v).closed = std::mem::take(&mut self.node(root).closed);
        while self.node(v).parent != FREE {
            let parent = self.node(v).parent;
            if self.node(parent).parent != FREE {
                let in_line = self.side(v) == self.side(parent);
                self.rotate(if in_line { parent } else { v });
            }
            self.rotate(v);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{DisjointSets, TwoMatching};

    #[test]
    fn random_cuts_and_links_agree_with_a_recount() {
        const ORDER: usize = 12;
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut chains, mut edges) = (Chains::new(ORDER), TwoMatching::new(ORDER, []));
        for _ in 0..30_000 {
            let (a, b) = (rng.u32(..ORDER as u32), rng.u32(..ORDER as u32));
            if edges.has(a, b) {
                edges.remove(a, b);
                chains.cut(a, b);
            } else if a != b && [a, b].iter().all(|&v| edges.partners(v).len() < 2) {
                edges.add(a, b);
                chains.link(a, b);
            }
            let mut parts = DisjointSets::new(ORDER);
            let cycles = edges.edges().filter(|&(a, b)| !parts.merge(a, b)).count();
            assert_eq!(chains.cycles(), cycles);
            assert!(a == 0 || chains.together(0, a) == (parts.find(a) == 0));
        }
    }
}
