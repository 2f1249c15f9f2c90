//! The site as real processes, on real Postgres, LocalStack and Nginx.

mod autoscaling;
mod demo;
mod harness;
mod jobs;
mod lifecycle;
mod nginx;
mod refusals;
mod settings;
mod traces;
mod web_tier;
