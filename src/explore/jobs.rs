//! Runs a batch of jobs, here or through a launcher, and keeps each result by what it depends on.
//! A job that fails costs no other its result.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use super::progress::Progress;
use crate::error::{Error, Result};
use crate::tools::cache;
use crate::tools::launcher::Launcher;

/// Below the study's folder: the orders that launched jobs read, and every result.
const JOBS: &str = "jobs";
/// A network file system may show another machine's file late.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Job {
    pub label: String,
    /// Jobs of a kind take time in proportion to their guesses.
    pub kind: &'static str,
    pub guessed_seconds: f64,
    /// A hash of all that the result depends on.
    pub key: String,
    /// What to do, in a form that another process can read.
    pub order: Json,
}

/// Carries out an order, whose paths are relative to the study's folder.
pub type Perform = fn(order: &Json, folder: &Path) -> Result<Json>;

pub struct Runner<'a> {
    pub folder: &'a Path,
    pub launcher: Option<&'a Launcher>,
    pub workers: usize,
    /// Further attempts at a launched job.
    pub retries: u32,
    pub perform: Perform,
    pub note: &'a (dyn Fn(&str) + Sync),
}

pub struct Batch {
    /// In the order of the jobs.
    pub results: Vec<Result<Json>>,
    /// How many distinct jobs were run, and how many were found done.
    pub run: usize,
    pub cached: usize,
}

impl Runner<'_> {
    pub fn run(&self, jobs: &[Job]) -> Result<Batch> {
        // The machines behind a launcher may have other tools than this one, so their results stay with the study.
        let mut stores = vec![self.folder.join(JOBS)];
        match self.launcher {
            None => stores.push(cache::folder()?),
            Some(launcher) => launcher.find()?,
        }
        let (mut results, mut open) = (HashMap::new(), Vec::new());
        for job in jobs {
            results.entry(&job.key).or_insert_with(|| {
                let found = stores.iter().find_map(|store| cache::recall(&result_path(store, job)));
                open.extend(found.is_none().then_some(job));
                found.map(Ok)
            });
        }
        let (run, cached) = (open.len(), results.len() - open.len());
        (self.note)(&format!("jobs: {run} to run, {cached} cached"));
        results.extend(self.run_all(&open, &stores).into_iter().map(|(job, result)| (&job.key, Some(result))));
        Ok(Batch { results: jobs.iter().filter_map(|job| results[&job.key].clone()).collect(), run, cached })
    }

    /// The workers are plain threads: one of rayon's could take up a second job while it holds a lock of the cache.
    fn run_all<'j>(&self, jobs: &[&'j Job], stores: &[PathBuf]) -> Vec<(&'j Job, Result<Json>)> {
        let workers = self.workers.min(jobs.len());
        let progress = Progress::new(jobs.iter().map(|job| (job.kind, job.guessed_seconds)).collect(), workers);
        let (progress, next) = (Mutex::new(progress), AtomicUsize::new(0));
        let progress = || progress.lock().expect("no worker panics");
        let step = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let job = *jobs.get(index)?;
            progress().begin(index);
            let result = match self.launcher {
                Some(launcher) => self.launch_until_done(launcher, job, &stores[0]),
                None => self.run_here(job, stores),
            };
            (self.note)(
                &progress().end(index, &format!("{}{}", job.label, if result.is_ok() { "" } else { " FAILED" })),
            );
            Some((job, result))
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> =
                (0..workers).map(|_| scope.spawn(|| Vec::from_iter(std::iter::from_fn(step)))).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("no worker panics")).collect()
        })
    }

    fn run_here(&self, job: &Job, stores: &[PathBuf]) -> Result<Json> {
        let result = (self.perform)(&job.order, self.folder)?;
        stores.iter().try_for_each(|store| cache::store(&result_path(store, job), &result))?;
        Ok(result)
    }

    fn launch_until_done(&self, launcher: &Launcher, job: &Job, store: &Path) -> Result<Json> {
        let order = store.join(format!("{}.json", job.key));
        let order = std::path::absolute(&order).map_err(|cause| Error::cannot_write(&order, cause))?;
        cache::write_whole(&order, format!("{:#}\n", job.order).as_bytes())?;
        let mut attempts = 0;
        loop {
            attempts += 1;
            match launch(launcher, &order, &result_path(store, job)) {
                Err(error) if attempts <= self.retries => {
                    let cause = error.to_string().replacen("error: ", "", 1);
                    (self.note)(&format!("warning: retrying {}, since {cause}", job.label));
                    // A scheduler that is busy now may not be in a moment.
                    std::thread::sleep(Duration::from_millis(250 << attempts.min(7)));
                }
                outcome => return outcome,
            }
        }
    }
}

fn result_path(store: &Path, job: &Job) -> PathBuf {
    store.join(format!("{}.result", job.key))
}

/// A whole result counts, whatever the launcher says.
fn launch(launcher: &Launcher, order: &Path, result: &Path) -> Result<Json> {
    let ended = launcher.launch(order);
    let deadline = Instant::now() + PATIENCE;
    loop {
        // Listing the folder makes NFS forget that the file was absent.
        result.parent().and_then(|folder| folder.read_dir().ok()).map(|mut entries| entries.next());
        if let Some(found) = cache::recall(result) {
            return Ok(found);
        }
        ended.clone()?;
        if Instant::now() > deadline {
            return Err(Error::tool(format!(
                "the launcher succeeded, but there is no {}\n\
                 help: it must wait for the job, and the job's machine must share that folder",
                result.display()
            )));
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// The far end of a launch: carries out the order in a file, and leaves the result beside it.
pub fn serve(order: &Path, perform: Perform) -> Result<()> {
    let refuse = |why: String| Error::usage(format!("cannot read the order {}: {why}", order.display()));
    let bytes =
        std::fs::read(order).map_err(|cause| refuse(format!("{cause}\nhelp: every machine must share this folder")))?;
    let parsed = serde_json::from_slice(&bytes).map_err(|cause| refuse(cause.to_string()))?;
    let result = perform(&parsed, order.ancestors().nth(2).unwrap_or(Path::new("..")))?;
    cache::store(&order.with_extension("result"), &result)
}
