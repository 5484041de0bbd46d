//! Generates a family of meshes from Rust, as a build script might: `cargo run --example family -- DIR`.

use std::path::{Path, PathBuf};

use nocgen::Config;

const CONFIG: &str = r#"
[topology]
kind = "mesh"

[link]
data_width = 32
"#;

fn write_family(folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    for side in [2, 4, 8] {
        let overrides = [format!("name=mesh{side}"), format!("topology.size={side}x{side}")];
        let config = Config::parse(CONFIG, "family.toml", &overrides)?;
        // This proves the routing first, and fails if it can deadlock.
        let files = nocgen::generate(&config)?;
        for (name, text) in files.iter() {
            let path = folder.join(config.name()).join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
            std::fs::write(path, text)?;
        }
        println!("{}: {} files", config.name(), files.iter().count());
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    write_family(&std::env::args_os().nth(1).map_or("rtl_out/family".into(), PathBuf::from))
}

#[test]
fn writes_each_mesh() {
    let folder = tempfile::tempdir().unwrap();
    write_family(folder.path()).unwrap();
    assert!(std::fs::read_to_string(folder.path().join("mesh8/rtl/mesh8.v")).unwrap().contains("module mesh8 ("));
}
