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

fn raw(name: &'static str) -> Option<RawKind> {
    Some(RawKind {
        name,
        is_text: false,
    })
}

fn through_sns(body: &str) -> String {
    let topic = "arn:aws:sns:eu-west-1:123456789012:jobs";
    json!({ "Type": "Notification", "MessageId": "m-1", "TopicArn": topic, "Message": body })
        .to_string()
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
        assert_eq!(read(body, raw("raw")).0, Content::Notice(notice.clone()));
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
        assert_eq!(read(&body, None), (expected.clone(), None, 1));
        assert_eq!(
            read(&through_sns(&body), None),
            (expected, Some("m-1".into()), 1)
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
        read("plain text", raw("line")).0,
        job("line", "plain text", None)
    );
    assert_eq!(
        read(&through_sns("[1]"), raw("line")).0,
        job("line", "[1]", None)
    );
    let test_event = r#"{"Service":"Amazon S3","Event":"s3:TestEvent","Time":"2027-01-01T00:00:00.000Z","Bucket":"b","RequestId":"r","HostId":"h"}"#;
    assert_eq!(read(test_event, raw("line")).0, Content::Nothing);
    assert_eq!(read(&through_sns(test_event), None).0, Content::Nothing);
}

#[test]
fn a_body_that_only_resembles_a_known_shape_is_raw() {
    for body in [
        r#"{"Type":"Notification","MessageId":"7","Message":"Your order has left"}"#,
        r#"{"Type":"Notification","MessageId":"7","Message":"m","TopicArn":"orders"}"#,
        r#"{"Event":"s3:TestEvent","seen_by":"audit"}"#,
        r#"{"Service":"Amazon S3","Event":"s3:TestEvent","Bucket":"b","Records":[1]}"#,
        r#"["software.amazon.payloadoffloading.PayloadS3Pointer",{"class":true}]"#,
        r#"["copy",{"s3BucketName":"b","s3Key":"k"}]"#,
    ] {
        assert_eq!(read(body, raw("raw")), (job("raw", body, None), None, 1));
    }
}

#[test]
fn an_envelope_is_read_whatever_other_fields_it_has() {
    let id = Uuid::nil();
    for others in [
        r#""Event":"s3:TestEvent""#,
        r#""Type":"Notification","MessageId":"7","Message":"m""#,
        &format!(r#""worker_ledger":"{id}","job":"{id}""#),
    ] {
        let body = format!(r#"{{"kind":"k","payload":1,{others}}}"#);
        assert_eq!(read(&body, None), (job("k", "1", None), None, 1));
    }
}

#[test]
fn an_envelope_that_gives_a_field_twice_is_unreadable() {
    let (content, ..) = read(r#"{"kind":"k","payload":1,"payload":2}"#, None);
    assert!(
        matches!(content, Content::Unreadable(text) if text.contains("duplicate field `payload`"))
    );
}

#[test]
fn a_pointer_to_s3_is_never_taken_for_the_payload() {
    for class in [
        "software.amazon.payloadoffloading.PayloadS3Pointer",
        "com.amazon.sqs.javamessaging.MessageS3Pointer",
    ] {
        let pointer = json!([class, { "s3BucketName": "b", "s3Key": "k" }]).to_string();
        for body in [&pointer, &through_sns(&pointer)] {
            for raw_kind in [None, raw("raw")] {
                let (content, ..) = read(body, raw_kind);
                let named = matches!(&content, Content::Unreadable(text) if text.contains("Extended Client"));
                assert!(named, "{content:?}");
            }
        }
    }
}

#[test]
fn only_an_envelopes_job_version_is_its_version() {
    let body = r#"{"kind":"k","payload":1,"version":"9.1","job_version":2}"#;
    assert_eq!(read(body, None), (job("k", "1", None), None, 2));
    assert_eq!(read(&through_sns(body), None).2, 2);
    assert_eq!(read(body, raw("raw")).2, 1);
    for bad in [r#""2""#, "-1", "2.5"] {
        let (content, ..) = read(&body.replace('2', bad), None);
        assert!(matches!(content, Content::Unreadable(text) if text.contains("job_version")));
    }
}
