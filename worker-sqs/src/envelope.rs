//! The bodies of messages: ours, and other producers'.
//!
//! Messages outlive releases, so a form that was ever written or accepted here must stay readable.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use worker_core::broker::{Content, Notice};

type Fields<'a> = HashMap<String, &'a RawValue>;

pub(crate) fn write_notice(notice: &Notice) -> String {
    json!({ "worker_ledger": notice.ledger, "job": notice.job, "kind": notice.kind }).to_string()
}

/// What a body means, and SNS's id for it if it came that way.
pub(crate) fn read(body: &str, raw_kind: Option<&str>) -> (Content, Option<String>) {
    let fields = parse(body);
    if let Ok(fields) = &fields {
        if let Some(notice) = notice(fields) {
            return (Content::Notice(notice), None);
        }
        if let Some((id, inner)) = from_sns(fields) {
            return (foreign(&inner, parse(&inner), raw_kind), Some(id));
        }
    }
    (foreign(body, fields, raw_kind), None)
}

/// Values stay as their text, so that a payload keeps every digit.
fn parse(body: &str) -> serde_json::Result<Fields<'_>> {
    serde_json::from_str(without_bom(body))
}

/// `aws sqs send-message --message-body file://…` passes on the mark that Windows editors write.
fn without_bom(body: &str) -> &str {
    body.trim_start_matches('\u{feff}')
}

fn field<'a, T: Deserialize<'a>>(fields: &Fields<'a>, name: &str) -> Option<T> {
    serde_json::from_str(fields.get(name)?.get()).ok()
}

fn notice(fields: &Fields<'_>) -> Option<Notice> {
    Some(Notice::new(
        field(fields, "worker_ledger")?,
        field(fields, "job")?,
        field(fields, "kind")?,
    ))
}

fn from_sns(fields: &Fields<'_>) -> Option<(String, String)> {
    field::<String>(fields, "Type").filter(|kind| kind == "Notification")?;
    let is_id =
        |id: &String| (1..=128).contains(&id.len()) && id.chars().all(|c| c.is_ascii_graphic());
    Some((
        field(fields, "MessageId").filter(is_id)?,
        field(fields, "Message")?,
    ))
}

fn foreign(body: &str, fields: serde_json::Result<Fields<'_>>, raw_kind: Option<&str>) -> Content {
    let event = fields
        .as_ref()
        .ok()
        .and_then(|fields| field::<String>(fields, "Event"));
    match (event.as_deref(), raw_kind) {
        (Some("s3:TestEvent"), _) => Content::Nothing,
        (_, Some(kind)) => Content::Job {
            kind: kind.to_owned(),
            payload: without_bom(body).to_owned(),
            key: None,
        },
        (_, None) => envelope(fields).unwrap_or_else(|cause| {
            Content::Unreadable(format!(
                r#"the message is not {{"kind": …, "payload": …, "key": …}}: {cause}"#
            ))
        }),
    }
}

fn envelope(fields: serde_json::Result<Fields<'_>>) -> Result<Content, String> {
    let fields = fields.map_err(|error| format!("it is not a JSON object ({error})"))?;
    let kind = field(&fields, "kind").ok_or("`kind` is missing, or not a string")?;
    let payload = fields
        .get("payload")
        .ok_or("`payload` is missing")?
        .get()
        .to_owned();
    // To ignore a key of the wrong type would let duplicates through in silence.
    let key = match fields.contains_key("key") {
        true => field(&fields, "key").ok_or("`key` is not a string")?,
        false => None,
    };
    Ok(Content::Job { kind, payload, key })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use uuid::Uuid;

    use super::*;

    fn job(kind: &str, payload: &str, key: Option<&str>) -> Content {
        Content::Job {
            kind: kind.into(),
            payload: payload.into(),
            key: key.map(Into::into),
        }
    }

    fn through_sns(body: &str) -> String {
        json!({ "Type": "Notification", "MessageId": "m-1", "Message": body }).to_string()
    }

    fn text(rng: &mut Rng) -> String {
        (0..rng.u8(..6))
            .map(|_| ['a', '"', '\\', '\n', '\0', '語', '{'][rng.usize(..7)])
            .collect()
    }

    #[test]
    fn a_notice_in_flight_is_read_even_on_a_queue_of_raw_bodies() {
        let stored = r#"{"job":"00000000-0000-0000-0000-000000000002","kind":"k","worker_ledger":"00000000-0000-0000-0000-000000000001"}"#;
        let notice = Notice::new(Uuid::from_u128(1), Uuid::from_u128(2).into(), "k".into());
        for body in [stored, &write_notice(&notice)] {
            assert_eq!(read(body, Some("raw")).0, Content::Notice(notice.clone()));
        }
    }

    #[test]
    fn any_envelope_keeps_its_payload_to_the_letter_in_any_field_order_and_through_sns() {
        let mut rng = Rng::with_seed(4);
        for _ in 0..2_000 {
            let (kind, key) = (text(&mut rng), rng.bool().then(|| text(&mut rng)));
            let payload = format!(
                r#"{{"n": {}, "s": {}}}"#,
                rng.u128(..),
                json!(text(&mut rng))
            );
            let mut fields = [
                format!(r#""kind": {}"#, json!(kind)),
                format!(r#""payload": {payload}"#),
                format!(r#""key": {}"#, json!(key)),
                r#""later": [1]"#.to_owned(),
            ];
            rng.shuffle(&mut fields);
            let body = format!(
                "{}{{{}}}\r\n",
                if rng.bool() { "\u{feff}" } else { "" },
                fields.join(",")
            );
            let expected = job(&kind, &payload, key.as_deref());
            assert_eq!(read(&body, None), (expected.clone(), None));
            assert_eq!(
                read(&through_sns(&body), None),
                (expected, Some("m-1".into()))
            );

            let cut = &body[..body.floor_char_boundary(rng.usize(..body.len() - 3))];
            assert!(matches!(read(cut, None).0, Content::Unreadable(_)), "{cut}");
        }
    }

    #[test]
    fn an_unreadable_message_has_its_cause_named() {
        for (body, cause) in [
            ("hello", "it is not a JSON object"),
            (r#"["k", {}]"#, "it is not a JSON object"),
            (r#"{"payload": 1}"#, "`kind` is missing"),
            (r#"{"kind": "k"}"#, "`payload` is missing"),
            (
                r#"{"kind": "k", "payload": 1, "key": 7}"#,
                "`key` is not a string",
            ),
        ] {
            assert!(
                matches!(read(body, None).0, Content::Unreadable(text) if text.contains(cause)),
                "{body}"
            );
        }
    }

    #[test]
    fn raw_bodies_go_whole_to_their_kind_except_s3s_test_event() {
        assert_eq!(
            read("plain text", Some("line")).0,
            job("line", "plain text", None)
        );
        assert_eq!(
            read(&through_sns("[1]"), Some("line")).0,
            job("line", "[1]", None)
        );
        let test_event = r#"{"Service":"Amazon S3","Event":"s3:TestEvent"}"#;
        assert_eq!(read(test_event, Some("line")).0, Content::Nothing);
        assert_eq!(read(&through_sns(test_event), None).0, Content::Nothing);
    }
}
