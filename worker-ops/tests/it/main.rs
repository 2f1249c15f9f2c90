//! The endpoints, over real sockets, on real Postgres and LocalStack.

mod backlog;
mod browser;
mod cost;
mod dashboard;
mod grpc;
mod logs;
mod metrics;
mod probes;
mod scaling;
mod support;
mod token;
mod traces;
mod workerctl;
