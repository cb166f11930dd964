//! Taking and printing measurements.

use std::ffi::OsStr;
use std::fmt;
use std::time::{Duration, Instant};

/// From the least.
pub struct Times(Vec<Duration>);

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort();
        Self(times)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, high] = [50, 95]
            .map(|percent| self.0[(self.0.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3);
        write!(f, "{median:.1} ms (95%: {high:.1})")
    }
}

/// What a whole process takes.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    pub fn against(self, other: Self) -> String {
        let time = self.seconds / other.seconds;
        let memory = self.megabytes / other.megabytes;
        format!("{self} against {other}: {time:.2} × the time, {memory:.2} × the memory")
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s and {:.0} MB", self.seconds, self.megabytes)
    }
}

/// The median of some runs. GNU `time` tells the most memory that each held.
pub fn measure(runs: usize, command: &[&dyn AsRef<OsStr>]) -> Cost {
    let run = |_| {
        let mut time = std::process::Command::new("time");
        let start = Instant::now();
        let output = time
            .args(["-f", "%M"])
            .args(command)
            .env("QT_QPA_PLATFORM", "offscreen")
            .output();
        let output = output.expect("GNU time is installed");
        let seconds = start.elapsed().as_secs_f64();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{said}");
        Cost {
            seconds,
            megabytes: said.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0,
        }
    };
    let mut costs: Vec<_> = (0..runs).map(run).collect();
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs[runs / 2]
}
