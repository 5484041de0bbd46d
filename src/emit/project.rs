//! The files around the RTL: its file list, its Makefile, and the manifest of them all.

use askama::Template;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{FileSet, banner, render};
use crate::design::{Design, System};
use crate::interface::Tops;

pub const MANIFEST: &str = "manifest.json";
const MANIFEST_FORMAT: u32 = 1;

#[derive(Template)]
#[template(path = "design/project.mk")]
struct Makefile<'a> {
    banner: String,
    name: &'a str,
    tops: &'a Tops,
    networks: &'a [Design],
    /// The top of the bench that runs, and where it is built.
    chosen: &'a str,
    build: &'a str,
    bench: String,
    /// Whether `tb` has makefiles with further targets.
    more: bool,
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn add(files: &mut FileSet, system: &System, top: &str, tops: &Tops) {
    let (name, design) = (system.name(), system.network());
    let analysis = &design.analysis;
    let list: String = files.rtl_paths().map(|path| format!("{path}\n")).collect();
    files.add(format!("{name}.f"), list);
    let benches = files
        .iter()
        .map(|file| file.0)
        .filter(|path| path.ends_with(".v") && path.rsplit_once('/').is_some_and(|parts| parts.0 == "tb"));
    let (bench, more) = (benches.collect::<Vec<_>>().join(" "), files.iter().any(|file| file.0.ends_with(".mk")));
    let (chosen, build) = match &tops.benches[..] {
        [only] => (&**only, "build/$(MODE)"),
        _ => ("$(TB)", "build/$(MODE)_$(firstword $(TB))"),
    };
    let (banner, networks) = (banner(design, "#"), &system.networks);
    files.add("Makefile", render(&Makefile { banner, name, tops, networks, chosen, build, bench, more }));
    let hashes = files.iter().map(|(path, text)| json!({ "path": path, "sha256": sha256(text.as_bytes()) }));
    let manifest = json!({
        "format": MANIFEST_FORMAT,
        "generator": "nocgen",
        "version": env!("CARGO_PKG_VERSION"),
        "name": name,
        "top": top,
        "topology": analysis.topology.title(),
        "routing": analysis.program.algorithm.to_string(),
        "endpoints": analysis.topology.endpoint_ids,
        "data_width": analysis.spec.stream.data_width,
        "id_width": design.widths.id,
        "flit_width": design.widths.flit,
        "vcs": analysis.program.vcs,
        "virtual_networks": design.networks(),
        "ordered": analysis.program.ordered,
        "deadlock_free": analysis.proof.holds(),
        "files": hashes.collect::<Vec<_>>(),
    });
    files.add(MANIFEST, format!("{manifest:#}\n"));
}
