//! A checked XML file, with the files that it includes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::builtin::{blackboard_check, is_builtin};
use super::check::{check_calls, check_file};
use super::element::Element;
use super::version::{downgrade, upgrade};
use super::{Error, Registry, Version};

pub(super) const MAIN_TREE: &str = "main_tree_to_execute";

/// One file.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub file: Option<PathBuf>,
    pub root: Element,
    warnings: Vec<Error>,
}

/// One `<BehaviorTree>`.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub id: &'a str,
    pub file: Option<&'a Path>,
    pub tree: &'a Element,
    pub root: &'a Element,
}

impl Source {
    pub fn parse(text: &str, file: Option<&Path>) -> Result<Self, Error> {
        super::read::read(text).and_then(|root| Self::new(root, file)).map_err(|error| error.in_file(file))
    }

    pub fn new(mut root: Element, file: Option<&Path>) -> Result<Self, Error> {
        if root.tag != "root" {
            return Err(root.error(format!("a behaviour-tree file starts with <root>, not <{}>", root.tag)));
        }
        let mut warnings = Vec::new();
        upgrade(&mut root, &mut warnings)?;
        check_file(&root, &mut warnings)?;
        Ok(Self { file: file.map(Path::to_owned), root, warnings })
    }

    pub fn trees(&self) -> impl Iterator<Item = Definition<'_>> {
        self.root.tagged("BehaviorTree").filter_map(|tree| {
            let id = tree.get("ID").unwrap_or_default();
            Some(Definition { id, file: self.file.as_deref(), tree, root: tree.children.first()? })
        })
    }
}

/// A BehaviorTree.CPP file whose built-in nodes and subtree calls are checked.
///
/// It keeps unknown nodes, ports, scripts, editors' attributes and the node model, but no
/// comments. Two documents are equal if their own files say the same, in whatever layout.
#[derive(Clone, Debug)]
pub struct Document {
    /// The document's own file, and then those it draws on.
    pub(super) sources: Vec<Source>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.own().root == other.own().root
    }
}

impl Document {
    /// Reads text. Includes are kept but not followed, so this touches no file.
    ///
    /// # Errors
    /// The text is no well-formed tree file, its subtrees form a cycle, or it passes a limit.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::new(vec![Source::parse(text, None)?])
    }

    /// Reads a file in UTF-8, UTF-16 or the encoding that it declares, and follows its includes, each
    /// relative to the file that names it.
    ///
    /// # Errors
    /// As [`parse`](Self::parse); also if a file cannot be read, or includes form a cycle.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_in(&super::Files::disk(), path)
    }

    /// As [`load`](Self::load), from among `files`.
    ///
    /// # Errors
    /// As for that function.
    pub fn load_in(files: &super::Files, path: impl AsRef<Path>) -> Result<Self, Error> {
        let document = Self::new(super::load::load(files, path.as_ref())?)?;
        document.named_main()?;
        Ok(document)
    }

    /// Makes the trees of `library` available as subtrees, as an include does.
    ///
    /// # Errors
    /// A tree is then defined twice, calls itself, or passes a limit.
    pub fn with_library(mut self, library: Self) -> Result<Self, Error> {
        self.sources.extend(library.sources);
        Self::new(self.sources)
    }

    pub(super) fn new(sources: Vec<Source>) -> Result<Self, Error> {
        check_calls(&sources)?;
        let document = Self { sources };
        if document.own().root.children.is_empty() {
            return Err(document.error("there is no <BehaviorTree>"));
        }
        Ok(document)
    }

    /// Writes the document's own file. Includes stay includes.
    ///
    /// # Errors
    /// The version lacks something that the document uses, or a text has control characters.
    pub fn to_xml(&self, version: Version) -> Result<String, Error> {
        let mut root = self.own().root.clone();
        let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        let translated = if version == Version::V3 { downgrade(&mut root) } else { Ok(()) };
        translated
            .and_then(|()| root.write(0, &mut text))
            .map_err(|error| error.in_file(self.own().file.as_deref()))?;
        Ok(text)
    }

    /// The files that were read for it: its own, and all that it includes. Parsed text has none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().filter_map(|source| source.file.as_deref())
    }

    /// The ids of the trees in the document's own file; empty for a tree without one.
    pub fn tree_ids(&self) -> impl Iterator<Item = &str> {
        self.own().trees().map(|definition| definition.id)
    }

    /// The tree that [`build`](Self::build) builds: the one that the file names, or else the only
    /// one of its own that no other calls.
    pub fn main_tree(&self) -> Option<&str> {
        self.own().root.get(MAIN_TREE).or_else(|| {
            let called: HashSet<_> = self.nodes().filter_map(Element::callee).collect();
            let mut uncalled = self.tree_ids().filter(|id| !called.contains(id));
            uncalled.next().filter(|_| uncalled.next().is_none())
        })
    }

    /// The number of nodes as written in the document's own file, with subtrees not expanded.
    pub fn node_count(&self) -> usize {
        self.own().trees().map(|definition| definition.tree.descendants().count()).sum()
    }

    /// What a program has yet to supply, sorted: kinds of node that are neither built in nor in
    /// `registry`, and subtrees that no file of the document defines.
    pub fn unregistered<L>(&self, registry: &Registry<L>) -> Vec<&str> {
        let trees: HashSet<_> = self.definitions().map(|definition| definition.id).collect();
        let known = |kind: &str| is_builtin(kind) || registry.models().any(|model| model.id == kind);
        let missing = self.nodes().filter_map(|node| match node.callee() {
            Some(id) => (!trees.contains(id)).then_some(id),
            None => (!known(node.kind())).then_some(node.kind()),
        });
        missing.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Checks what BehaviorTree.CPP demands, and [`build`](Self::build) does not: that each call of a subtree gives
    /// every port of the subtree's model that has no default.
    ///
    /// # Errors
    /// With the first call that does not.
    pub fn check_mandatory_ports(&self) -> Result<(), Error> {
        let models = self.sources.iter().flat_map(|source| source.root.tagged("TreeNodesModel"));
        let models: HashMap<_, _> =
            models.flat_map(|it| it.tagged("SubTree")).filter_map(|it| Some((it.get("ID")?, it))).collect();
        for definition in self.definitions() {
            for call in definition
                .tree
                .descendants()
                .filter(|it| !matches!(it.get("_autoremap"), Some("true" | "True" | "TRUE" | "1")))
            {
                let ports =
                    call.callee().and_then(|id| models.get(id)).into_iter().flat_map(|model| &model.children);
                let mut mandatory =
                    ports.filter(|port| port.get("default").is_none()).filter_map(|port| port.get("name"));
                if let Some(port) = mandatory.find(|port| call.get(port).is_none()) {
                    return Err(call
                        .error(format!("SubTree: the port `{port}` has no default, and is not given"))
                        .in_file(definition.file));
                }
            }
        }
        Ok(())
    }

    /// The kinds of node in it that BehaviorTree.CPP 4 no longer has, sorted.
    pub fn only_in_version_3(&self) -> Vec<&str> {
        let kinds = self.nodes().map(Element::kind).filter(|kind| blackboard_check(kind).is_some());
        kinds.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// What was read, but perhaps not as its author meant.
    pub fn warnings(&self) -> Vec<String> {
        let placed = self.sources.iter().flat_map(|source| {
            source.warnings.iter().map(|warning| warning.clone().in_file(source.file.as_deref()))
        });
        placed.map(|warning| warning.to_string()).collect()
    }

    /// Checks that the main tree exists, unless it may lie in a file that was not read.
    fn named_main(&self) -> Result<(), Error> {
        let mut includes = self.sources.iter().flat_map(|source| source.root.tagged("include"));
        match self.own().root.get(MAIN_TREE) {
            Some(id) if !includes.any(|include| include.get("ros_pkg").is_some()) => {
                self.definition(id).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn own(&self) -> &Source {
        &self.sources[0]
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.sources.iter().flat_map(Source::trees)
    }

    pub(super) fn definition(&self, id: &str) -> Result<Definition<'_>, Error> {
        self.definitions().find(|definition| definition.id == id).ok_or_else(|| {
            let ids: Vec<_> = self.definitions().map(|definition| definition.id).collect();
            self.error(format!("there is no tree `{id}` among [{}]", ids.join(", ")))
        })
    }

    pub(super) fn error(&self, cause: impl ToString) -> Error {
        self.own().root.error(cause).in_file(self.own().file.as_deref())
    }

    fn nodes(&self) -> impl Iterator<Item = &Element> {
        self.definitions().flat_map(|definition| definition.tree.descendants())
    }
}
