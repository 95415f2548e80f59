//! An experiment's report as a web page, beside its plots, data and replays.

use std::io::Write;

use anyhow::Result;
use ca2rve_experiments::Report;
use quick_xml::escape::escape;
use serde_json::Value;

use super::ExperimentArgs;

const STYLE: &str = include_str!("../../web/report.css");

pub fn write(out: &mut impl Write, report: &Report, args: &ExperimentArgs) -> Result<()> {
    let (name, seed) = (escape(&args.name), args.seed);
    let held = report.findings.iter().filter(|finding| finding.holds).count();
    let quick = if args.quick { " --quick" } else { "" };
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{name} · CA²RVE experiment</title>
<style>{STYLE}</style>
<h1>Experiment: {name}</h1>
<p>{held} of {} claims hold. Made by <code>ca2rve experiment {name} --seed {seed}{quick}</code>.</p>"#,
        report.findings.len()
    )?;
    if let Some(source) = report.source() {
        writeln!(out, r#"<p id="source">Source: {}.</p>"#, escape(source))?;
    }
    if args.quick {
        writeln!(out, "<p>These are fewer and shorter runs, which need not bear the claims out.</p>")?;
    }
    let replays = report.replays.iter().map(|replay| (format!("{}.html", replay.name()), replay.title()));
    links(out, "Watch", replays)?;
    findings(out, report)?;
    let files = |ending| report.files.keys().filter(move |name| name.ends_with(ending));
    writeln!(out, "<h2>Plots</h2>")?;
    for plot in files(".svg").map(escape) {
        writeln!(
            out,
            r#"<figure><a href="{plot}"><img src="{plot}" alt="The plot {plot}"></a><figcaption>{plot}</figcaption></figure>"#
        )?;
    }
    conditions(out, report)?;
    links(out, "Data", files(".csv").map(|name| (name.clone(), name.as_str())))?;
    Ok(writeln!(out, "</html>")?)
}

fn links<'a>(
    out: &mut impl Write,
    heading: &str,
    links: impl Iterator<Item = (String, &'a str)>,
) -> Result<()> {
    let item =
        |(file, text): (String, &str)| format!(r#"<li><a href="{}">{}</a></li>"#, escape(file), escape(text));
    let items: String = links.map(item).collect();
    if !items.is_empty() {
        writeln!(out, "<h2>{heading}</h2>\n<ul>{items}</ul>")?;
    }
    Ok(())
}

fn findings(out: &mut impl Write, report: &Report) -> Result<()> {
    writeln!(out, "<h2>Claims</h2>\n<table>\n<tr><th>claim<th>published<th>measured<th>verdict")?;
    for finding in &report.findings {
        let [claim, published, measured] =
            [&finding.claim, &finding.published, &finding.measured].map(escape);
        let (class, verdict) = if finding.holds { ("holds", "holds") } else { ("fails", "does not hold") };
        let kind = if finding.required { "required" } else { "comparison" };
        writeln!(
            out,
            r#"<tr><td>{claim}<td data-head="published">{published}<td data-head="measured">{measured}<td data-head="verdict"><span class="{class}">{verdict}</span> <small>{kind}</small>"#
        )?;
    }
    Ok(writeln!(out, "</table>")?)
}

/// Each cell carries its heading, for screens on which a row becomes a list.
fn conditions(out: &mut impl Write, report: &Report) -> Result<()> {
    let heads: String = report.columns().map(|(_, head)| format!("<th>{}", escape(head))).collect();
    writeln!(out, "<h2>Conditions</h2>\n<div class=\"wide\"><table>\n<tr>{heads}")?;
    for row in &report.rows {
        let cell = |(key, head)| format!(r#"<td data-head="{}">{}"#, escape(head), escape(cell(&row[key])));
        writeln!(out, "<tr>{}", String::from_iter(report.columns().map(cell)))?;
    }
    Ok(writeln!(out, "</table></div>")?)
}

fn cell(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::Null, _) => "–".into(),
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) if value.is_f64() => {
            // Four significant digits.
            format!("{number:.3e}").parse().unwrap_or(number).to_string()
        }
        _ => value.to_string(),
    }
}
