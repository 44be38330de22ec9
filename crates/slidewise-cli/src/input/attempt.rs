//! An attempt at a board, as a JSON object: its moves, and the fields that its record passes on.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::CommandError;

/// The fields that are read rather than passed on.
const CONSUMED: [&str; 5] = ["board", "goal", "moves", "notation", "metric"];

/// The fields of an object, each as it was written.
pub struct Attempt<'a>(BTreeMap<String, &'a RawValue>);

#[derive(Serialize)]
struct ExtendedRecord<'a, R> {
    #[serde(flatten)]
    record: R,
    #[serde(flatten)]
    others: BTreeMap<Cow<'a, str>, &'a RawValue>,
}

impl<'a> Attempt<'a> {
    /// The fields of an object that the reader has kept. Any other JSON has none.
    pub fn new(json: &'a str) -> Self {
        Self(serde_json::from_str(json).unwrap_or_default())
    }

    /// A field as text: a string as it is, a list as its items, and null as none.
    pub fn text(&self, key: &str) -> Option<String> {
        fn text(value: Value) -> String {
            match value {
                Value::String(text) => text,
                Value::Array(items) => items.into_iter().map(text).collect::<Vec<_>>().join(", "),
                other => other.to_string(),
            }
        }
        let written = self.0.get(key)?.get();
        serde_json::from_str::<Option<Value>>(written)
            .map_or(Some(written.into()), |it| it.map(text))
    }

    /// The moves. Null stands for none, but a missing field is more likely to have another name.
    pub fn moves(&self) -> Result<String, CommandError> {
        match self.0.contains_key("moves") {
            true => Ok(self.text("moves").unwrap_or_default()),
            false => {
                Err(CommandError::bad("this JSON has no \"moves\"; add them, or give --moves"))
            }
        }
    }

    /// `record`, followed by the other fields. Those named like one of its `own` get `given_` in front.
    pub fn extend<R: Serialize>(&self, record: R, own: &[&str]) -> impl Serialize + use<'_, R> {
        let others = self.0.iter().filter(|(key, _)| !CONSUMED.contains(&key.as_str()));
        let others = others.map(|(key, &value)| match own.contains(&key.as_str()) {
            true => (format!("given_{key}").into(), value),
            false => (key.into(), value),
        });
        ExtendedRecord { record, others: others.collect() }
    }
}
