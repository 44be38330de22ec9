//! The fields of an input's record, which say how to grade it or are passed on to its grade.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::Visitor;
use serde::{Deserializer, Serialize};
use serde_json::value::RawValue;

/// The fields that are read rather than passed on.
const CONSUMED: [&str; 5] = ["board", "goal", "moves", "notation", "metric"];

/// The top-level fields of a record, each as it was written.
#[derive(Clone, Debug, Default)]
pub struct RecordFields<'a>(BTreeMap<String, &'a RawValue>);

#[derive(Serialize)]
struct ExtendedRecord<'a, R> {
    #[serde(flatten)]
    record: R,
    #[serde(flatten)]
    others: BTreeMap<Cow<'a, str>, &'a RawValue>,
}

impl<'a> RecordFields<'a> {
    /// The fields of a JSON object, such as an [`Entry`](crate::Entry) keeps. Other text has none.
    pub fn new(json: &'a str) -> Self {
        Self(serde_json::from_str(json).unwrap_or_default())
    }

    /// The JSON of a field's value.
    pub fn json(&self, name: &str) -> Option<&'a str> {
        self.0.get(name).map(|value| value.get())
    }

    /// A field as text: a string as it is, a list as its items, and null as none.
    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        let json = self.json(name).filter(|&json| json != "null")?;
        if !json.starts_with('[') {
            return Some(unquoted(json));
        }
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        let items: Vec<_> = items.iter().map(|item| unquoted(item.get())).collect();
        // Boards need a line each, but a number on a line of its own would be a total.
        let are_short = items.iter().all(|item| !item.contains([' ', ',', '/']));
        Some(items.join(if are_short { ", " } else { "\n" }).into())
    }

    /// `record`, followed by the fields other than `board`, `goal`, `moves`, `notation` and `metric`.
    /// Those whose name `is_taken` get `given_` in front.
    pub fn extend<R: Serialize>(
        &self,
        record: R,
        is_taken: fn(&str) -> bool,
    ) -> impl Serialize + use<'_, R> {
        let others = self.0.iter().filter(|(name, _)| !CONSUMED.contains(&name.as_str()));
        let others = others.map(|(name, &value)| match is_taken(name) {
            true => (format!("given_{name}").into(), value),
            false => (name.into(), value),
        });
        ExtendedRecord { record, others: others.collect() }
    }
}

/// The text of a JSON string, or any other JSON as it is.
pub(super) fn unquoted(json: &str) -> Cow<'_, str> {
    /// Takes a string as bytes, since a reply that was cut off can end in half a surrogate pair.
    struct LossyText;

    impl<'a> Visitor<'a> for LossyText {
        type Value = Cow<'a, str>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
            Ok(String::from_utf8_lossy(bytes))
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
            Ok(String::from_utf8_lossy(bytes).into_owned().into())
        }
    }

    serde_json::Deserializer::from_str(json).deserialize_bytes(LossyText).unwrap_or(json.into())
}
