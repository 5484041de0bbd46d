//! How far a batch of jobs has come, and how long the rest will take.

use std::time::{Duration, Instant};

pub struct Progress {
    started: Instant,
    workers: usize,
    /// For each job, its kind and a guess at its seconds.
    guesses: Vec<(&'static str, f64)>,
    /// For each job, when it began, and how long it took.
    times: Vec<(Option<Instant>, Option<Duration>)>,
}

impl Progress {
    pub fn new(guesses: Vec<(&'static str, f64)>, workers: usize) -> Self {
        Self { started: Instant::now(), workers, times: vec![(None, None); guesses.len()], guesses }
    }

    pub fn begin(&mut self, job: usize) {
        self.times[job].0 = Some(Instant::now());
    }

    /// Notes that a job is over, and gives a line that says so.
    pub fn end(&mut self, job: usize, what: &str) -> String {
        self.times[job].1 = self.times[job].0.map(|began| began.elapsed());
        let (done, all) = (self.times.iter().filter(|time| time.1.is_some()).count(), self.times.len());
        let left = if done < all { format!("about {} left", spoken(self.seconds_left())) } else { "none left".into() };
        format!("[{done}/{all}] {what}; {} so far, {left}", spoken(self.started.elapsed().as_secs_f64()))
    }

    /// How much longer than guessed the finished jobs of a kind took, or those of any kind.
    fn slowness(&self, kind: Option<&str>) -> Option<f64> {
        let alike = self.guesses.iter().zip(&self.times).filter(|(guess, _)| kind.is_none_or(|kind| kind == guess.0));
        let finished = alike.filter_map(|(guess, time)| Some((guess.1, time.1?.as_secs_f64())));
        finished.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(guessed, taken)| taken / guessed)
    }

    pub fn seconds_left(&self) -> f64 {
        let mut slowness = std::collections::HashMap::new();
        let open = self.guesses.iter().zip(&self.times).filter(|(_, time)| time.1.is_none());
        let left = open.map(|(&(kind, guess), time)| {
            let factor = slowness.entry(kind).or_insert_with(|| self.slowness(Some(kind)).or(self.slowness(None)));
            let spent = time.0.map_or(0.0, |began| began.elapsed().as_secs_f64());
            (guess * factor.unwrap_or(1.0) - spent).max(1.0)
        });
        let (sum, longest) = left.fold((0.0, 0.0), |(sum, longest), job| (sum + job, job.max(longest)));
        longest.max(sum / self.workers as f64)
    }
}

fn spoken(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..100 => format!("{seconds} s"),
        ..6000 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_finished_jobs_of_each_kind() {
        let mut progress = Progress::new([("a", 10.0), ("b", 10.0)].repeat(5), 2);
        progress.times[0].1 = Some(Duration::from_secs(50));
        progress.times[1].1 = Some(Duration::from_secs(10));
        assert_eq!(spoken(progress.seconds_left()), "2 min");
        assert_eq!(progress.seconds_left(), (4.0 * 50.0 + 4.0 * 10.0) / 2.0);
    }
}
