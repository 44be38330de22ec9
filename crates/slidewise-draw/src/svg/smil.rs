//! The times and lists of values that SVG's animations are made of.

use crate::Time;

/// The loop that all animations of one picture share.
pub struct Clock {
    pub duration: Time,
}

/// An attribute that jumps from value to value.
pub struct Switch {
    /// The attribute with its first value, after a space. A viewer that cannot animate shows that.
    pub at_first: String,
    /// The child element that changes it, or nothing if it never changes.
    pub animation: String,
}

impl Clock {
    /// A time as a share of the loop. Times that differ get shares that differ.
    pub fn share(&self, time: Time) -> String {
        let digits = self.duration.ilog10() as usize + 1;
        format!("{:.digits$}", time as f64 / self.duration as f64)
    }

    /// The attributes that make an animation loop.
    pub fn repeat(&self) -> String {
        format!(r#"dur="{:.2}s" repeatCount="indefinite""#, self.duration as f64 / 100.0)
    }

    /// An attribute that takes each value from its time on. The first time is 0.
    pub fn switch(&self, name: &str, values: impl Iterator<Item = (Time, String)>) -> Switch {
        let mut changes: Vec<_> = values.collect();
        changes.dedup_by(|(_, next), (_, last)| next == last);
        let at_first = changes.first().map(|(_, value)| format!(r#" {name}="{value}""#));
        let animation = (changes.len() > 1).then(|| {
            format!(
                r#"<animate attributeName="{name}" calcMode="discrete" keyTimes="{}" values="{}" {}/>"#,
                list(changes.iter().map(|&(time, _)| self.share(time))),
                list(changes.iter().map(|(_, value)| value.clone())),
                self.repeat(),
            )
        });
        Switch { at_first: at_first.unwrap_or_default(), animation: animation.unwrap_or_default() }
    }
}

/// Values as SMIL lists them.
pub fn list(values: impl Iterator<Item = String>) -> String {
    values.collect::<Vec<_>>().join(";")
}
