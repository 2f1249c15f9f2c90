#!/bin/bash
# Builds Debian 13's PgBouncer on an older Debian, whose own is too old for prepared statements,
# and prints its path. The system's package lists and sources are left alone.
#
#   apt-get install build-essential dpkg-dev libevent-dev libssl-dev pkg-config
#   WORKER_TEST_PGBOUNCER=$(system-tests/build-pgbouncer.sh) cargo test --workspace --test system -- --ignored pgbouncer
set -euo pipefail

# Not under `target/`, because root runs PgBouncer as `nobody`, who must be able to reach it.
work=$(mktemp -d -t pgbouncer.XXXXXX)
chmod 755 "$work"
mkdir -p "$work/build/lists/partial"
cd "$work/build"

# shellcheck disable=SC2016 # apt expands this one
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" > sources.list
private=(-qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
         -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
{
    apt-get "${private[@]}" update
    apt-get "${private[@]}" source pgbouncer
    cd pgbouncer-*/
    ./configure --quiet --without-cares CFLAGS=-O0
    make --silent pgbouncer
} >&2

install -m 755 pgbouncer "$work/pgbouncer"
rm -rf "$work/build"
echo "$work/pgbouncer"
