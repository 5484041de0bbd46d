//! A config with settings applied, as a text that stands alone.

use std::path::{Path, PathBuf};

use crate::config::{Config, Document};
use crate::error::{Error, Result};
use crate::tools::cache;

#[derive(Clone, Debug)]
pub struct Variant {
    /// The config that it came from, which gives the default name and the folder of the files that it names.
    origin: PathBuf,
    document: Document,
}

impl Variant {
    /// The file need only be TOML: the settings may supply what it lacks.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { origin: path.to_owned(), document: Config::read(path, &[])? })
    }

    /// A config that was loaded from `path`, with its overrides.
    pub fn of(config: &Config, path: &Path) -> Self {
        Self { origin: path.to_owned(), document: Document::clone(&config.document) }
    }

    /// Applies `section.key=value`.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        self.document.vary(setting)
    }

    pub fn config(&self) -> Result<Config> {
        Config::check(self.document.clone(), &self.origin)
    }

    /// The text of a config that gives this design from any file in `folder`. The files that it names are copied there.
    pub fn settled_in(&self, folder: &Path) -> Result<String> {
        let (config, mut table) = (self.config()?, self.document.to_toml());
        table.insert("name".into(), config.name().into());
        for file in table.iter_mut().filter_map(|(_, section)| section.get_mut("file")) {
            let named = self.origin.parent().unwrap_or(Path::new("")).join(file.as_str().unwrap_or_default());
            *file = copy_input(&named, folder)?.into();
        }
        Ok(table.to_string())
    }
}

/// Copies a file to a place in `folder` that its content decides, and gives the path from there.
fn copy_input(path: &Path, folder: &Path) -> Result<String> {
    let bytes =
        std::fs::read(path).map_err(|cause| Error::usage(format!("cannot read {}: {cause}", path.display())))?;
    let copy = format!("inputs/{}/{}", &cache::key(&bytes)[..12], path.file_name().unwrap_or_default().display());
    if !std::fs::read(folder.join(&copy)).is_ok_and(|found| found == bytes) {
        cache::write_whole(&folder.join(&copy), &bytes)?;
    }
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "name = 'noc'\n[topology]\nsize = 4\n[router]\nvcs = 3\n[link]\nstages = 1\n\
                        [[link.override]]\nbetween = [[0, 1]]\nstages = 2\n[[stream.endpoint]]\nid = 0\nclock = 'io'\n";

    /// The spec that the settings give through `--set`, through a search, and through a search's job.
    fn specs(text: &str, settings: &str) -> [Result<String>; 3] {
        let folder = tempfile::tempdir().unwrap();
        let (path, settings) =
            (folder.path().join("noc.toml"), Vec::from_iter(settings.split_whitespace().map(String::from)));
        std::fs::write(&path, text).unwrap();
        let variant = || {
            let mut variant = Variant::read(&path)?;
            settings.iter().try_for_each(|setting| variant.set(setting)).map(|()| variant)
        };
        let job = variant().and_then(|variant| Config::parse(&variant.settled_in(folder.path())?, "job.toml", &[]));
        let configs = [Config::load(&path, &settings), variant().and_then(|variant| variant.config()), job];
        configs.map(|config| Ok(format!("{:?}", config?.spec)))
    }

    #[test]
    fn an_override_means_the_same_to_a_command_and_to_a_search() {
        let links = "[link]\nstages = 1\n[[link.override]]\nbetween = [[0, 1]]\nstages = 2\n";
        let cases = [
            ("router.vcs=default name=default", "vcs = 3", ""),
            ("link=default", links, ""),
            ("link.override=[]", links, "[link]\nstages = 1\n"),
            ("link={data_width=8}", links, "[link]\ndata_width = 8\n"),
            ("topology={kind=ring,size=2} topology.size=6", "size = 4", "kind = 'ring'\nsize = 6"),
            ("link.override.0.stages=default link.override.0.phit_width=8", "stages = 2", "phit_width = 8"),
            ("link.override.stages=5", "stages = 2", "stages = 5"),
            ("stream.endpoint=[{id=1,clock='ddr'}]", "0\nclock = 'io'", "1\nclock = 'ddr'"),
            ("plane.0.name=a plane.1.name=b", "[router]", "[[plane]]\nname = 'a'\n[[plane]]\nname = 'b'\n[router]"),
            ("clocks={clk=1GHz}", "[router]", "[clocks]\nclk = '1GHz'\n[router]"),
        ];
        for (settings, old, new) in cases {
            let [expected, ..] = specs(&FILE.replace(old, new), "").map(Result::unwrap);
            specs(FILE, settings).into_iter().for_each(|spec| assert_eq!(spec.unwrap(), expected, "{settings}"));
        }
        for (settings, words) in [
            ("router.vc=default", "did you mean `vcs`?"),
            ("router={vc=1}", "did you mean `vcs`?"),
            ("router=4", "must be a section"),
            ("plane.1.name=a", "names no [[plane]] table"),
            ("plane.0.name=a plane.1.name=b plane.data_width=8", "names no [[plane]] table"),
        ] {
            specs(FILE, settings).into_iter().for_each(|spec| assert!(spec.unwrap_err().to_string().contains(words)));
        }
    }

    #[test]
    fn outside_a_search_a_clock_may_be_named_default() {
        let [command, search, _] =
            specs(FILE, "stream.endpoint.0.data_width=8 stream.endpoint.0.clock=default").map(Result::unwrap);
        assert!(command.contains("clock: Some(\"default\")") && search.contains("clock: None"));
    }
}
