//! The HTML pages, opened as files in headless Chromium and Firefox, with real keys and clicks.

#![cfg(unix)]

mod common;

/// Makes two tests of each function, one for each browser.
macro_rules! in_both_browsers {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use crate::browser::driver::Make;

            #[test]
            #[ignore = "needs chromium and chromedriver"]
            fn chromium() {
                super::$test(Make::Chromium);
            }

            #[test]
            #[ignore = "needs firefox-esr"]
            fn firefox() {
                super::$test(Make::Firefox);
            }
        }
    )*};
}

mod browser {
    mod controls;
    mod driver;
    mod layout;
    mod page;
    mod report;
    mod search;
    mod solver;
}
