//! `ca2rve tree`: checks and draws a BehaviorTree.CPP XML file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ca2rve::driver::Strategy;
use ca2rve_behavior_tree::xml::{Document, Registry, Version};

use crate::files::{refuse_clashes, write_atomically};

/// Check a BehaviorTree.CPP XML file, and list the nodes that a program has to supply
#[derive(Debug, clap::Args)]
pub struct TreeArgs {
    /// The tree file, in version 3 or 4 of the format
    file: PathBuf,

    /// First write the stock driver's tree to FILE, which must not exist yet
    #[arg(long)]
    stock: bool,

    /// Draw the trees for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,

    /// Write the file again in version 4 of the format, without its comments
    #[arg(long, value_name = "FILE")]
    xml: Option<PathBuf>,
}

/// Runs the command.
pub fn run(args: &TreeArgs, json: bool) -> Result<()> {
    let asked = || args.dot.iter().chain(&args.xml);
    if args.stock {
        refuse_clashes([&args.file], asked())?;
        ensure!(!args.file.exists(), "{} exists already", args.file.display());
        let text = Document::from_tree(&Strategy::stock_tree(), "Driver", &Strategy::registry())?
            .to_xml(Version::V4)?;
        write_atomically(&args.file, |writer| Ok(writer.write_all(text.as_bytes())?))?;
    }
    let document = Document::load(&args.file)?;
    document.check_mandatory_ports()?;
    refuse_clashes(document.files(), asked())?;
    let mut outputs = Vec::new();
    if let Some(path) = &args.dot {
        outputs.push((path, document.to_dot()));
    }
    if let Some(path) = &args.xml {
        outputs.push((path, document.to_xml(Version::V4)?));
        for kind in document.only_in_version_3() {
            tell!(
                "warning: {} keeps {kind}, which BehaviorTree.CPP 4 lacks; use a Precondition there",
                path.display()
            );
        }
    }
    for (path, text) in outputs {
        write_atomically(path, |writer| Ok(writer.write_all(text.as_bytes())?))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    report(&document, &args.file, json)
}

fn report(document: &Document, file: &Path, json: bool) -> Result<()> {
    let (trees, nodes) = (document.tree_ids().count(), document.node_count());
    let unregistered = document.unregistered(&Registry::<()>::new());
    let mut warnings = document.warnings();
    if trees > 1 && document.main_tree().is_none() {
        warnings.push(format!("{}: no main_tree_to_execute says which tree runs", file.display()));
    }
    for warning in &warnings {
        tell!("warning: {warning}");
    }

    let mut out = std::io::stdout().lock();
    if json {
        let summary = serde_json::json!({
            "trees": trees,
            "nodes": nodes,
            "main_tree": document.main_tree(),
            "unregistered": unregistered,
            "warnings": warnings,
        });
        return Ok(writeln!(out, "{summary}")?);
    }
    writeln!(out, "{}\n  trees         {trees}\n  nodes         {nodes}", file.display())?;
    if let Some(main) = document.main_tree().filter(|id| !id.is_empty()) {
        writeln!(out, "  main tree     {main}")?;
    }
    let listed = if unregistered.is_empty() { "none".to_owned() } else { unregistered.join(", ") };
    Ok(writeln!(out, "  unregistered  {listed}")?)
}
