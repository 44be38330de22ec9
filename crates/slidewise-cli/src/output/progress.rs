//! The line on a terminal that shows how long work is going.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use slidewise::Event;

use crate::output::phrases::roughly;
use crate::system::lock::lock;

/// Shorter work shows no line, which would only flicker.
const DELAY: Duration = Duration::from_millis(500);
/// The resolution of the bar, which is finer than its characters and its percentage.
const STEPS: u64 = 1000;
/// Threads report a build's share slightly out of order. A larger fall means a new table.
const REPORT_JITTER: f64 = 0.05;
/// The pace of a build is too uneven to extrapolate until this share is done.
const SHARE_TO_ESTIMATE: f64 = 0.1;

pub struct ProgressLine {
    /// Whether standard error is a terminal.
    enabled: bool,
    /// Whether answers go to a terminal too, and so share it with the bar.
    shared: bool,
    visible: AtomicBool,
    /// The boards that have been answered.
    done: AtomicU64,
    state: Mutex<ProgressState>,
}

#[derive(Default)]
struct ProgressState {
    bar: Option<ProgressBar>,
    /// When the work began, unless it is paused.
    since: Option<Instant>,
    total: Option<u64>,
    /// A moment since which no table has been built, and the boards that had been answered then.
    pace: Option<(Instant, u64)>,
    /// What the building is called, if it is not that of tables.
    task: Option<&'static str>,
    latest: BoardProgress,
}

/// What is known of the work on the next answer.
#[derive(Default)]
struct BoardProgress {
    /// The boards that had been answered when this was true.
    done: u64,
    /// When the building began, and the share that is done.
    building: Option<(Instant, f64)>,
    best: Option<usize>,
    lower_bound: Option<usize>,
    remaining: Option<Duration>,
}

impl ProgressLine {
    pub fn new() -> Self {
        let enabled = io::stderr().is_terminal();
        Self {
            enabled,
            shared: enabled && io::stdout().is_terminal(),
            visible: AtomicBool::new(false),
            done: AtomicU64::new(0),
            state: Mutex::new(ProgressState {
                since: Some(Instant::now()),
                ..ProgressState::default()
            }),
        }
    }

    /// Says that there will be `count` more answers, and then no others.
    pub fn expect(&self, count: u64) {
        let mut state = lock(&self.state);
        state.total = Some(self.done().saturating_add(count));
        state.pace = Some((Instant::now(), self.done()));
    }

    /// Gives another name to what [`Event::Building`] reports.
    pub fn rename_task(&self, task: &'static str) {
        lock(&self.state).task = Some(task);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Counts answers. Only one thread does, so it needs no costly atomic addition.
    #[inline]
    pub fn advance(&self, count: usize) {
        self.done.store(self.done() + count as u64, Relaxed);
    }

    pub fn observe(&self, event: &Event<'_>) {
        if !self.enabled {
            return;
        }
        let ProgressState { latest, pace, .. } = &mut *lock(&self.state);
        if latest.done != self.done() {
            *latest = BoardProgress { done: self.done(), ..BoardProgress::default() };
        }
        match *event {
            Event::Building { done, .. } => {
                let under_way =
                    latest.building.filter(|&(_, before)| before <= done + REPORT_JITTER);
                let since = under_way.map_or_else(Instant::now, |(since, _)| since);
                *pace = Some((Instant::now(), self.done()));
                latest.building = (done < 1.0).then_some((since, done));
            }
            Event::Searching { lower_bound, remaining, .. } => {
                (latest.building, latest.remaining) = (None, remaining);
                latest.lower_bound = Some(lower_bound);
            }
            Event::Improved { length, lower_bound, .. } => {
                (latest.best, latest.lower_bound) = (Some(length), Some(lower_bound));
            }
            _ => {}
        }
    }

    /// Runs `write`, which may write to standard output, with the bar out of its way.
    #[inline]
    pub fn make_way<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.shared {
            self.hide();
        }
        write()
    }

    pub fn hide(&self) {
        if self.visible.load(Relaxed) {
            self.hide_in(&mut lock(&self.state));
        }
    }

    fn hide_in(&self, state: &mut ProgressState) {
        state.bar.take().inspect(|bar| bar.finish_and_clear());
        self.visible.store(false, Relaxed);
    }

    /// Shows nothing during `wait`, nor until the work has taken a while again.
    pub fn pause<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.end();
        let result = wait();
        lock(&self.state).since = Some(Instant::now());
        result
    }

    pub fn end(&self) {
        let mut state = lock(&self.state);
        state.since = None;
        self.hide_in(&mut state);
    }

    pub fn draw(&self) {
        let mut state = lock(&self.state);
        let elapsed = state.since.map(|since| since.elapsed());
        let Some(elapsed) = elapsed.filter(|&elapsed| self.enabled && elapsed >= DELAY) else {
            return;
        };
        let (message, share) = state.describe(self.done(), elapsed);
        let template = match share {
            Some(_) => "{bar:20.cyan/dim} {percent:>3}% {wide_msg}",
            None => "{prefix:.cyan} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = state.bar.get_or_insert_with(|| ProgressBar::new(STEPS));
        bar.set_style(style.progress_chars("━╸─"));
        bar.set_message(message);
        bar.set_prefix(format!("[{} s]", elapsed.as_secs()));
        bar.set_position((share.unwrap_or(0.0) * STEPS as f64) as u64);
        self.visible.store(true, Relaxed);
    }
}

impl ProgressState {
    /// The text of the line, and the share of the work that is done, if that is known.
    fn describe(&self, done: u64, elapsed: Duration) -> (String, Option<f64>) {
        let left = |spent: Duration, share: f64| {
            Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - share) / share).ok()
        };
        let (mut parts, mut share, mut remaining) = (Vec::new(), None, None);
        match self.total {
            Some(total @ 2..) => {
                parts.push(format!("{} of {} done", HumanCount(done), HumanCount(total)));
                share = Some(done as f64 / total as f64);
                remaining = self.pace.filter(|(since, _)| since.elapsed() >= DELAY).and_then(
                    |(since, before)| {
                        left(since.elapsed(), (done - before) as f64 / (total - before) as f64)
                    },
                );
            }
            None if done > 0 => parts.push(format!("{} done", HumanCount(done))),
            _ => {}
        }
        let latest =
            if self.latest.done == done { &self.latest } else { &BoardProgress::default() };
        if let Some((since, built)) = latest.building {
            parts = vec![self.task.unwrap_or("building tables").into()];
            (share, remaining) =
                (Some(built), left(since.elapsed(), built).filter(|_| built > SHARE_TO_ESTIMATE));
        } else if share.is_none() || done == 0 {
            parts.extend(latest.best.map(|length| format!("found {length} moves")));
            parts.extend(latest.lower_bound.map(|bound| format!("none is shorter than {bound}")));
            remaining = latest.remaining;
            let of_whole = |left: Duration| elapsed.div_duration_f64(elapsed.saturating_add(left));
            share = share.or(remaining.map(of_whole));
        }
        parts.extend(remaining.map(|left| format!("{} left", roughly(left))));
        (if parts.is_empty() { "searching".into() } else { parts.join("; ") }, share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_shows_its_bounds_until_its_board_is_answered() {
        let minutes = |count: u64| Duration::from_secs(60 * count);
        let latest = BoardProgress {
            best: Some(104),
            lower_bound: Some(92),
            remaining: Some(minutes(3)),
            ..BoardProgress::default()
        };
        let state = ProgressState { latest, ..ProgressState::default() };
        let line = "found 104 moves; none is shorter than 92; about 3 minutes left";
        assert_eq!(state.describe(0, minutes(1)), (line.into(), Some(0.25)));
        assert_eq!(state.describe(1, minutes(1)), ("1 done".into(), None));
    }
}
