//! Parses a source tree into modules: what each defines, imports and mentions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, Meta, Type, UseTree, Visibility};

/// The text of each file, by its path below `src`.
pub type Sources = BTreeMap<String, String>;

/// The segments of a path. That of a module begins with [`LIBRARY`] or with `main`.
pub type Path = Vec<String>;

pub const LIBRARY: &str = "puzzlelab";

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub items: BTreeSet<String>,
    /// Those in function bodies too.
    pub imports: Vec<Import>,
    /// Every path in its code, macro calls and attributes.
    pub mentions: BTreeSet<Path>,
}

pub struct Import {
    /// The name that it brings into scope. For a glob this is `*`, which also ends `path`.
    pub name: String,
    pub path: Path,
    pub is_reexport: bool,
}

#[derive(Default)]
pub struct Tree {
    pub modules: BTreeMap<Path, Module>,
    /// Whatever could hide an import from this parser.
    pub blind_spots: Vec<String>,
}

/// Follows `mod` from `lib.rs` and `main.rs`. Items under `#[cfg(test)]` are left out.
pub fn parse(sources: &Sources) -> Tree {
    let mut parser = Parser {
        sources,
        tree: Tree::default(),
        unread: sources.keys().cloned().collect(),
        here: Path::new(),
        self_type: None,
    };
    for (root, file) in [(LIBRARY, "lib.rs"), ("main", "main.rs")] {
        if sources.contains_key(file) {
            parser.here = vec![root.to_owned()];
            parser.read(file);
        }
    }
    let unread = parser.unread.iter().map(|file| format!("{file} is declared by no `mod`"));
    parser.tree.blind_spots.extend(unread);
    parser.tree
}

struct Parser<'a> {
    sources: &'a Sources,
    tree: Tree,
    unread: BTreeSet<String>,
    here: Path,
    /// What `Self` stands for.
    self_type: Option<Path>,
}

impl Parser<'_> {
    fn module(&mut self) -> &mut Module {
        self.tree.modules.entry(self.here.clone()).or_default()
    }

    fn read(&mut self, file: &str) {
        self.unread.remove(file);
        self.module().file = file.to_owned();
        let syntax = syn::parse_file(&self.sources[file]);
        self.visit_file(&syntax.unwrap_or_else(|error| panic!("{file}: {error}")));
    }

    fn cannot_follow(&mut self, what: &str) {
        let fault = format!("{} has {what}, which cannot be followed", self.module().file);
        self.tree.blind_spots.push(fault);
    }

    fn mention(&mut self, mut path: Path) {
        if let (Some("Self"), Some(own)) = (path.first().map(String::as_str), &self.self_type) {
            path.splice(..1, own.clone());
        }
        if !path.is_empty() {
            self.module().mentions.insert(path);
        }
    }

    fn import(&mut self, tree: &UseTree, prefix: &[String], is_reexport: bool) {
        let extended = |last: String| [prefix, &[last]].concat();
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                return self.import(&step.tree, &extended(step.ident.to_string()), is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, prefix, is_reexport));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        let path = if last == "self" { prefix.to_vec() } else { extended(last) };
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().imports.push(Import { name, path, is_reexport });
    }
}

impl Visit<'_> for Parser<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Union(item) => (&item.attrs, Some(&item.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            Item::ExternCrate(_) => return self.cannot_follow("`extern crate`"),
            _ => return visit::visit_item(self, item),
        };
        if !is_test(attributes) {
            self.module().items.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        item.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        let parent_file = self.module().file.clone();
        self.here.push(item.ident.to_string());
        let stem = self.here[1..].join("/");
        let files = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
        if is_test(&item.attrs) {
            self.unread.retain(|file| *file != files[0] && !file.starts_with(&format!("{stem}/")));
        } else if let Some((_, items)) = &item.content {
            self.module().file = parent_file;
            items.iter().for_each(|item| self.visit_item(item));
        } else if let Some(file) = files.iter().find(|file| self.sources.contains_key(*file)) {
            self.read(file);
        } else {
            self.tree.blind_spots.push(format!("{parent_file} declares {stem}, which has no file"));
        }
        self.here.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, &[], !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        let own =
            if let Type::Path(own) = &*item.self_ty { Some(segments(&own.path)) } else { None };
        let outer = std::mem::replace(&mut self.self_type, own);
        visit::visit_item_impl(self, item);
        self.self_type = outer;
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        for name in ["path", "macro_use", "macro_export"] {
            if attribute.path().is_ident(name) {
                self.cannot_follow(&format!("`#[{name}]`"));
            }
        }
        if let Meta::List(list) = &attribute.meta {
            self.visit_token_stream(&list.tokens);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.is_ident("include") {
            self.cannot_follow("`include!`");
        }
        visit::visit_macro(self, call);
    }

    /// `pub(in crate::sat)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(segments(path));
        visit::visit_path(self, path);
    }

    /// A macro's input has no fixed grammar, so any names joined by `::` count as a path.
    /// So does a string that holds just such a path, as serde's attributes take.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut colons) = (Path::new(), 0);
        for token in tokens.clone() {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 || !matches!(token, TokenTree::Ident(_)) {
                self.mention(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Literal(text) => {
                    let quoted = syn::parse_str::<syn::Path>(text.to_string().trim_matches('"'));
                    if let Some(quoted) = quoted.ok().filter(|path| path.segments.len() > 1) {
                        self.visit_path(&quoted);
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
        self.mention(path);
    }
}

fn segments(path: &syn::Path) -> Path {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let Meta::List(list) = &attribute.meta else { return false };
        list.path.is_ident("cfg") && list.tokens.to_string() == "test"
    })
}
