//! The list of limits, where one is set or deleted.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::Response;
use maud::{Markup, html};
use serde_json::Value;
use worker_core::{Client, Error, Limit};
use worker_pg::admin::LimitStatus;

use super::buttons::asking;
use super::form::{Input, Inputs};
use super::{Dashboard, Link, Page, Problem, layout, parts};
use crate::flow::{self, Caps};
use crate::text::{count, excerpt};

const HEADER: [&str; 7] = [
    "Name",
    "Rule",
    "Set by",
    "Running",
    "Waiting",
    "Throttled",
    "",
];

pub(super) async fn page(dashboard: &Dashboard) -> Result<Response, Problem> {
    let limits = dashboard.admin.limits().await?;
    let new = html! {
        h2 { "Set a limit?" }
        label { "Name" input name="name" required; }
        (fields(None))
    };
    let content = html! {
        div.heading { h1 { "Limits" } div.actions { (dashboard.controls(asking("New limit", "set", "", new))) } }
        div.notes {
            @for limit in limits.iter().filter(|limit| limit.rule.is_none()) {
                p.warning { "Jobs wait for the limit " (limit.name) ", which is not defined. None of them starts until it is set." }
            }
        }
        @if limits.is_empty() {
            p.card.empty { "There are none. " code { "Client::declare_limit" } " makes one from code." }
        } @else {
            (parts::table(&HEADER, html! { @for limit in &limits { (row(dashboard, limit)) } }))
        }
    };
    Ok(layout::page(Some(Page::Limits), "Limits", Some(5), content))
}

fn row(dashboard: &Dashboard, limit: &LimitStatus) -> Markup {
    let name = &limit.name;
    let jobs =
        |state: &str| Link::jobs(|link| (link.limit, link.state) = (name.clone(), state.into()));
    html! {
        tr id={ "limit-" (name) } {
            td.name { (name) }
            td.name {
                @if let Some(rule) = limit.rule { (rule) } @else { span.badge.failed { "not defined" } }
                @if let Some(rule) = limit.overrides { div.faint { "in place of code's " (rule) } }
            }
            td { (limit.set_by.as_deref().unwrap_or_default()) }
            td { a href=(jobs("running")) { (count(limit.running)) } }
            td { a href=(jobs("held")) { (flow::waiting(limit)) } }
            td { (flow::throttles(limit).unwrap_or_default()) }
            td { (dashboard.controls(buttons(limit))) }
        }
    }
}

fn buttons(limit: &LimitStatus) -> Markup {
    let name = &limit.name;
    html! {
        div.actions {
            (asking("Set", "set", name, html! { h2 { "Set " (name) "?" } (fields(limit.rule)) }))
            @if limit.rule.is_some() {
                (asking("Delete", "remove", name, html! {
                    h2 { "Delete " (name) "?" }
                    @if let Some(rule) = limit.overrides {
                        p { "Code's rule holds again: " (rule) "." }
                    } @else {
                        p { "Its jobs then wait until it is defined again." }
                    }
                }))
            }
        }
    }
}

/// Filled in from the rule in force, since the form replaces all of it.
fn fields(rule: Option<Limit>) -> Markup {
    let rule = serde_json::to_value(rule).unwrap_or_default();
    let rate = |cap: &Value| {
        let period = Duration::from_millis(cap["per_ms"].as_u64()?);
        Some(format!(
            "{}/{}",
            cap["starts"],
            humantime::format_duration(period)
        ))
    };
    html! {
        @for (cap, prefix, suffix) in [(&rule["all"], "", ""), (&rule["per_key"], "per_key_", " per key")] {
            div.filters {
                label { "Rate" (suffix) input name={ (prefix) "rate" } value=[rate(cap)]; }
                label { "Burst" (suffix) input name={ (prefix) "burst" } value=[cap["burst"].as_u64()]; }
                label { "At once" (suffix) input name={ (prefix) "at_once" } value=[cap["at_once"].as_u64()]; }
            }
        }
        p.faint { "Write a rate as 100/1m or 50/s. A blank sets no cap. The rule is in force at once, in place of code's." }
    }
}

/// Sets the limit `name`, or if that is empty the one that was typed.
pub(super) async fn set(client: &Client, name: &str, inputs: &Inputs) -> Result<(), Error> {
    let given = |input| Some(inputs.text(input).trim()).filter(|text| !text.is_empty());
    let number = |what, input| {
        let refusal = |text| {
            Error::invalid(
                what,
                format!("{:?}; use a whole number from 1", excerpt(text, 40)),
            )
        };
        given(input)
            .map(|text| text.parse().map_err(|_| refusal(text)))
            .transpose()
    };
    let caps = |rate, burst, at_once| -> Result<Caps, Error> {
        let rate = given(rate).map(str::parse).transpose()?;
        Ok((rate, number("burst", burst)?, number("at-once", at_once)?))
    };
    let all = caps(Input::Rate, Input::Burst, Input::AtOnce)?;
    let per_key = caps(Input::PerKeyRate, Input::PerKeyBurst, Input::PerKeyAtOnce)?;
    let name = given(Input::Name).unwrap_or(name);
    client.set_limit(name, flow::limit(all, per_key)).await
}

pub(super) async fn delete(client: &Client, name: &str) -> Result<(), Problem> {
    match client.delete_limit(name).await? {
        true => Ok(()),
        false => Err(Problem(
            StatusCode::NOT_FOUND,
            format!("there is no limit {name:?}"),
        )),
    }
}
