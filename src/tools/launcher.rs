//! Runs nocgen itself through a command of the user's, such as `srun`, which may put it on another machine.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use super::process::last_lines;
use crate::cleanup::{Role, output_of};
use crate::error::{Error, Result};

/// Where a launcher takes the job's command as one word, as `sbatch --wrap` and `ssh` do.
const PLACEHOLDER: &str = "{}";

/// The words of a command that runs another and waits for it. No shell sees them.
#[derive(Clone, Debug)]
pub struct Launcher(Vec<String>);

impl std::str::FromStr for Launcher {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match shlex::split(text) {
            Some(words) if !words.is_empty() => Ok(Self(words)),
            Some(_) => Err("name a command, such as \"srun --ntasks=1 --exact\""),
            None => Err("a quote is never closed"),
        }
    }
}

impl Launcher {
    pub fn find(&self) -> Result<()> {
        let missing = |_| Error::tool(format!("the launcher `{}` is not on PATH", self.0[0]));
        which::which(&self.0[0]).map(drop).map_err(missing)
    }

    fn arguments(&self, job: &[&OsStr]) -> Result<Vec<OsString>> {
        let own = self.0[1..].iter();
        if !own.clone().any(|word| word.contains(PLACEHOLDER)) {
            return Ok(own.map(OsString::from).chain(job.iter().map(OsString::from)).collect());
        }
        let words: Option<Vec<_>> = job.iter().map(|word| word.to_str()).collect();
        let line = (words.and_then(|words| shlex::try_join(words).ok()))
            .ok_or_else(|| Error::usage("a launcher with {} needs paths that are UTF-8"))?;
        Ok(own.map(|word| word.replace(PLACEHOLDER, &line).into()).collect())
    }

    /// Runs `nocgen job ORDER`, and waits.
    pub fn launch(&self, order: &Path) -> Result<()> {
        let cannot = |cause| Error::tool(format!("cannot run the launcher `{}`: {cause}", self.0[0]));
        let nocgen = std::env::current_exe().map_err(cannot)?;
        let arguments = self.arguments(&[nocgen.as_os_str(), "job".as_ref(), order.as_os_str()])?;
        let ended = output_of(Command::new(&self.0[0]).args(arguments), Role::Launcher).map_err(cannot)?;
        if ended.status.success() {
            return Ok(());
        }
        let output = last_lines(&String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()));
        Err(Error::tool(format!("`{}` ended with {}{output}", self.0[0], ended.status)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(launcher: &str) -> Vec<OsString> {
        launcher.parse::<Launcher>().unwrap().arguments(&["/bin/nocgen".as_ref(), "my $dir/1".as_ref()]).unwrap()
    }

    #[test]
    fn the_job_follows_the_launcher_or_stands_for_the_braces() {
        assert_eq!(arguments("srun -J 'a b'"), ["-J", "a b", "/bin/nocgen", "my $dir/1"]);
        assert_eq!(arguments("sbatch --wait --wrap={}"), ["--wait", "--wrap=/bin/nocgen 'my $dir/1'"]);
        assert!(["", "srun 'a"].iter().all(|text| text.parse::<Launcher>().is_err()));
    }
}
