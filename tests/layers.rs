//! Imports point one way, and the three independent opinions never use one another.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use the rows before its own.
const LAYERS: [&[&str]; 7] = [
    &["graph", "os"],
    &["puzzle", "run"],
    &["format"],
    &["check", "families", "sat"],
    &["engine"],
    &["lab"],
    &["report"],
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn modules_use_only_the_layers_below_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (level, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let allowed =
                [LAYERS[..level].concat(), if level == 1 { layer.to_vec() } else { vec![*module] }]
                    .concat();
            for path in sources(&root.join(module)) {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
                for used in code.flat_map(|line| line.split("crate::").skip(1)) {
                    let is_allowed = allowed.iter().any(|name| used.starts_with(name));
                    assert!(is_allowed, "{} uses crate::{used}", path.display());
                }
            }
        }
    }
}
