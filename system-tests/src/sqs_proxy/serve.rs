//! Answers one call.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, HOST};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::call::{entries, items};
use super::limits::Refusal;
use super::{Action, Call, Fault, Shared};
use crate::lock;

const TARGET: &str = "x-amz-target";
const JSON: &str = "application/x-amz-json-1.0";

type Answer = (StatusCode, Value);

pub(super) async fn handle(
    State(shared): State<Arc<Shared>>,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let target = headers.get(TARGET).and_then(|target| target.to_str().ok());
    let (Some(target), Ok(request @ Value::Object(_))) = (target, serde_json::from_slice(&body))
    else {
        return (
            StatusCode::BAD_REQUEST,
            "only SQS's JSON protocol is spoken here",
        )
            .into_response();
    };
    let action = Action::of(target);
    let caller = uri.path().trim_matches('/').to_owned();
    let serving = serve(shared, caller, action, headers, request);
    let (status, answer) = match action {
        // SQS goes on with a poll whose caller has gone, and hides what it finds.
        Action::Receive => tokio::spawn(serving).await.unwrap_or_else(|_| outage()),
        _ => serving.await,
    };
    (status, [(CONTENT_TYPE, JSON)], answer.to_string()).into_response()
}

async fn serve(
    shared: Arc<Shared>,
    caller: String,
    action: Action,
    headers: HeaderMap,
    request: Value,
) -> Answer {
    let (fault, index) = arrive(&shared, &caller, action, &request);
    let answering = answer(&shared, headers, request.clone(), fault);
    let (status, answer) = shared
        .stopped
        .run_until_cancelled(answering)
        .await
        .unwrap_or_else(outage);

    let has_lapsed = {
        let mut state = lock(&shared.state);
        state.limits.observe(action, &request, &answer);
        if let (Some(calls), Some(index)) = (&mut state.calls, index) {
            calls[index].answer = Some(answer.clone());
            calls[index].answered_at = Some(Instant::now());
        }
        state.lapsed.contains(&caller)
    };
    if has_lapsed {
        show(&shared, &request, items(&answer["Messages"])).await;
    }
    (status, answer)
}

/// Makes the messages of one receive visible. SQS refuses those that have been deleted since.
pub(super) async fn show(shared: &Shared, receive: &Value, messages: &[Value]) {
    let entry = |(id, message): (usize, &Value)| {
        let receipt = &message["ReceiptHandle"];
        json!({ "Id": id.to_string(), "ReceiptHandle": receipt, "VisibilityTimeout": 0 })
    };
    let entries: Value = messages.iter().enumerate().map(entry).collect();
    let request = json!({ "QueueUrl": receive["QueueUrl"], "Entries": entries });
    let mut headers = HeaderMap::new();
    let target = HeaderValue::from_static("AmazonSQS.ChangeMessageVisibilityBatch");
    headers.insert(TARGET, target);
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(JSON));
    forward(shared, headers, &request).await;
}

/// Notes a call, and returns its fault and its place in the record.
fn arrive(
    shared: &Shared,
    caller: &str,
    action: Action,
    request: &Value,
) -> (Option<Fault>, Option<usize>) {
    let mut state = lock(&shared.state);
    *state.counts.entry(action).or_default() += 1;
    let index = state.calls.as_mut().map(|calls| {
        calls.push(Call {
            action,
            caller: caller.to_owned(),
            at: Instant::now(),
            request: request.clone(),
            answer: None,
            answered_at: None,
        });
        calls.len() - 1
    });
    (
        state
            .rules
            .iter()
            .find_map(|rule| rule.strike(action, entries(request).len())),
        index,
    )
}

async fn answer(
    shared: &Shared,
    headers: HeaderMap,
    mut request: Value,
    fault: Option<Fault>,
) -> Answer {
    match fault {
        Some(Fault::Outage) => return outage(),
        Some(Fault::Deny) => {
            return error(StatusCode::FORBIDDEN, ("AccessDenied", "access is denied"));
        }
        Some(Fault::MissingQueue) => {
            return error(
                StatusCode::BAD_REQUEST,
                ("QueueDoesNotExist", "the queue does not exist"),
            );
        }
        Some(Fault::Hang) => return std::future::pending().await,
        Some(Fault::Swallow) => return pretend(&request),
        Some(Fault::Delay(delay)) => tokio::time::sleep(delay).await,
        Some(Fault::Duplicate | Fault::LoseAnswer | Fault::FailEntry) | None => {}
    }
    let failed = match sift(shared, &mut request, fault == Some(Fault::FailEntry)) {
        Ok(failed) => failed,
        Err(refusal) => return error(StatusCode::BAD_REQUEST, refusal),
    };
    if fault == Some(Fault::Duplicate) {
        forward(shared, headers.clone(), &request).await;
    }
    let (status, mut answer) = forward(shared, headers, &request).await;
    if fault == Some(Fault::LoseAnswer) {
        return error(
            StatusCode::INTERNAL_SERVER_ERROR,
            ("InternalFailure", "the answer was lost"),
        );
    }
    if status.is_success() && !failed.is_empty() {
        answer["Failed"] = [items(&answer["Failed"]), &failed].concat().into();
    }
    (status, answer)
}

/// Takes out of a batch the entries that are to fail, and returns their errors.
fn sift(shared: &Shared, request: &mut Value, mut fail_one: bool) -> Result<Vec<Value>, Refusal> {
    let limits = &mut lock(&shared.state).limits;
    limits.check_call(request).map_or(Ok(()), Err)?;
    let Some(entries) = request.get_mut("Entries").and_then(Value::as_array_mut) else {
        return limits.check_entry(request).map_or(Ok(Vec::new()), Err);
    };
    let mut failed = Vec::new();
    entries.retain(|entry| {
        let injected = std::mem::take(&mut fail_one).then_some(("InternalError", "try again"));
        let Some((code, message)) = injected.or_else(|| limits.check_entry(entry)) else {
            return true;
        };
        let by_sender = injected.is_none();
        failed.push(json!({ "Id": entry["Id"], "SenderFault": by_sender, "Code": code, "Message": message }));
        false
    });
    Ok(failed)
}

async fn forward(shared: &Shared, mut headers: HeaderMap, request: &Value) -> Answer {
    if entries(request).is_empty() {
        return pretend(request);
    }
    headers.remove(HOST);
    headers.remove(CONTENT_LENGTH);
    let call = shared
        .http
        .post(shared.upstream.clone())
        .headers(headers)
        .body(request.to_string());
    let answered = async {
        let response = call.send().await?;
        reqwest::Result::Ok((response.status(), response.json().await?))
    };
    answered.await.unwrap_or_else(|_| outage())
}

/// The answer to a call that worked, and found nothing.
fn pretend(request: &Value) -> Answer {
    let done =
        |entry: &Value| json!({ "Id": entry["Id"], "MessageId": "lost", "MD5OfMessageBody": "" });
    let successful: Vec<_> = items(&request["Entries"]).iter().map(done).collect();
    (
        StatusCode::OK,
        json!({ "Successful": successful, "Failed": [] }),
    )
}

fn outage() -> Answer {
    error(
        StatusCode::SERVICE_UNAVAILABLE,
        ("ServiceUnavailable", "SQS is down"),
    )
}

fn error(status: StatusCode, (code, message): Refusal) -> Answer {
    (
        status,
        json!({ "__type": format!("com.amazonaws.sqs#{code}"), "message": message }),
    )
}
