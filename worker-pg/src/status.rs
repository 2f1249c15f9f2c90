//! The SQL that reads a job's status, which statements and the ledger's functions share.

/// SQL for a row of the `jobs` view as the JSON of a `JobStatus`.
macro_rules! status_json {
    () => {
        "json_build_object('id', id, 'kind', kind, 'version', version, 'queue', queue, 'key', key, 'group', group_name,
            'parent', parent, 'state', state, 'attempt', attempt, 'max_attempts', max_attempts,
            'progress', progress, 'errors', errors, 'created_at', created_at, 'run_at', run_at,
            'started_at', started_at, 'finished_at', finished_at, 'waiting_on', waiting_on, 'priority', priority,
            'limit', limit_name, 'limit_key', limit_key, 'debounce', debounce, 'start_by', start_by, 'after', after, 'tags', tags,
            'worker', worker, 'stopping', stopping, 'at_most_once', at_most_once, 'meta', meta, 'progress_detail', progress_detail,
            'also_limits', also_limits, 'tenant', tenant, 'frees_key', frees_key, 'unadmitted', unadmitted)"
    };
}
pub(crate) use status_json;
