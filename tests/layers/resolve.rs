//! Follows each path through modules, imports and re-exports to the file that defines its item.
//!
//! Types are not inferred, so a method call leads nowhere. The name of its type or trait does.

use std::collections::BTreeSet;

use super::modules::{LIBRARY, Path, Tree};

/// One file's reference to another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub from: String,
    pub to: String,
    /// The item's name where it is defined, and then any variant or associated item.
    pub item: Path,
    /// False if `from` only re-exports the item, or reaches it through a re-export in `to`.
    pub is_use: bool,
}

pub fn references(tree: &Tree) -> BTreeSet<Reference> {
    let mut all = BTreeSet::new();
    for (here, module) in &tree.modules {
        let imports = module.imports.iter().map(|import| (&import.path, !import.is_reexport));
        for (path, is_use) in imports.chain(module.mentions.iter().map(|path| (path, true))) {
            let mut resolver = Resolver { tree, following: Vec::new(), passed: Vec::new() };
            let targets = resolver.resolve(here, path).into_iter();
            let ends = targets.filter(|target| !target.item.is_empty());
            let ends = ends.map(|Target { module, item }| (module, item, is_use));
            let passed = resolver.passed.into_iter().map(|(module, item)| (module, item, false));
            all.extend(ends.chain(passed).map(|(to, item, is_use)| Reference {
                from: module.file.clone(),
                to: tree.modules[&to].file.clone(),
                item,
                is_use,
            }));
        }
    }
    all.retain(|reference| reference.from != reference.to);
    all
}

/// An item of a module or, if `item` is empty, the module itself.
struct Target {
    module: Path,
    item: Path,
}

struct Resolver<'a> {
    tree: &'a Tree,
    /// The imports being followed, by module and index. Globs may lead in a circle.
    following: Vec<(Path, usize)>,
    /// The modules whose imports were followed, each with the name looked up.
    passed: Vec<(Path, Path)>,
}

impl Resolver<'_> {
    /// All that `path` may mean in `module`. It is nothing for a local name or another crate's item.
    fn resolve(&mut self, module: &[String], path: &[String]) -> Vec<Target> {
        match path[0].as_str() {
            "crate" => self.descend(&module[..1], &path[1..]),
            "self" | "super" => self.descend(module, path),
            LIBRARY => self.descend(&path[..1], &path[1..]),
            _ => self.look_up(module, path),
        }
    }

    /// The same for a path that is known to lie in `module`.
    fn descend(&mut self, module: &[String], path: &[String]) -> Vec<Target> {
        let found = match path.first().map(String::as_str) {
            None => Vec::new(),
            Some("self") => self.descend(module, &path[1..]),
            Some("super") => self.descend(&module[..module.len() - 1], &path[1..]),
            Some("*") => return self.everything_in(module),
            Some(_) => self.look_up(module, path),
        };
        // What no file defines comes from a macro, or from another crate, and counts as the module's.
        let own = Target { module: module.to_vec(), item: path.to_vec() };
        if found.is_empty() { vec![own] } else { found }
    }

    /// A name may be a module and an item at once. An item hides those that globs bring in.
    fn look_up(&mut self, module: &[String], path: &[String]) -> Vec<Target> {
        let (tree, (name, rest)) = (self.tree, (&path[0], &path[1..]));
        let child = [module, &path[..1]].concat();
        let mut found = Vec::new();
        if tree.modules.contains_key(&child) {
            found = self.descend(&child, rest);
            if !rest.is_empty() {
                return found;
            }
        }
        if tree.modules[module].items.contains(name) {
            found.push(Target { module: module.to_vec(), item: path.to_vec() });
        }
        found.extend(self.follow(module, name, |resolver, import| {
            resolver.resolve(module, &[import, rest].concat())
        }));
        if found.iter().all(|target| target.item.is_empty()) {
            found.extend(self.follow(module, "*", |resolver, glob| {
                let mut sources = resolver.resolve(module, &glob[..glob.len() - 1]);
                sources.retain(|source| source.item.is_empty());
                sources.iter().flat_map(|source| resolver.look_up(&source.module, path)).collect()
            }));
        }
        found
    }

    /// A glob imports every item and re-export, since a trait is used without being named.
    fn everything_in(&mut self, module: &[String]) -> Vec<Target> {
        let own = &self.tree.modules[module];
        let items = own
            .items
            .iter()
            .map(|item| Target { module: module.to_vec(), item: vec![item.clone()] });
        let mut found: Vec<Target> = items.collect();
        let reexports = own.imports.iter().filter(|import| import.is_reexport);
        for name in reexports.map(|import| &import.name).collect::<BTreeSet<_>>() {
            found
                .extend(self.follow(module, name, |resolver, path| resolver.resolve(module, path)));
        }
        found
    }

    /// What `resolve` makes of the path of each import in `module` that has this `name`.
    fn follow(
        &mut self,
        module: &[String],
        name: &str,
        resolve: impl Fn(&mut Self, &[String]) -> Vec<Target>,
    ) -> Vec<Target> {
        let mut found = Vec::new();
        for (index, import) in self.tree.modules[module].imports.iter().enumerate() {
            let key = (module.to_vec(), index);
            if import.name == name && !self.following.contains(&key) {
                self.following.push(key);
                found.extend(resolve(self, &import.path));
                self.following.pop();
            }
        }
        if !found.is_empty() {
            self.passed.push((module.to_vec(), vec![name.to_owned()]));
        }
        found
    }
}
