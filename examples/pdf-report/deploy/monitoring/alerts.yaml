# Every API replica reports the same queue gauges, so they are combined with max, never sum.
groups:
  - name: worker-queues
    rules:
      - alert: BacklogUnknown
        expr: max(worker_backlog_up) == 0 or absent(worker_backlog_up)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No process can report the backlog, so KEDA is blind. Check Postgres and the API.

      - alert: QueueStalled
        # A paused queue's backlog is only what is running.
        expr: >-
          max by (queue) (worker_oldest_wait_seconds) > 120 and max by (queue) (worker_jobs_running) == 0
          and max by (queue) (worker_backlog) > 0
        for: 3m
        labels: { severity: page }
        annotations:
          summary: Jobs wait on {{ $labels.queue }} and none runs. Check the ScaledObject and the workers.

      - alert: JobsWaitTooLong
        expr: >-
          max by (queue) (worker_oldest_wait_seconds) > 600
          and max by (queue) (worker_backlog) > max by (queue) (worker_jobs_running)
        for: 5m
        labels: { severity: page }
        annotations:
          summary: A job on {{ $labels.queue }} has waited over 10 minutes.

      - alert: FleetAtMaximum
        # maxReplicaCount in worker/scaled-object.yaml.
        expr: max by (queue) (worker_desired_workers) > 80
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: Queue {{ $labels.queue }} needs more workers than KEDA may start.

      - alert: JobsFailed
        # From the ledger, since a worker can be scaled away before its counters are scraped.
        # The `unless` is for a queue that has failures at its first scrape, which increase() misses.
        expr: |
          increase(max by (queue) (worker_job_failures_total)[15m:1m]) > 0
            or max by (queue) (worker_job_failures_total) > 0
               unless max by (queue) (last_over_time(worker_job_failures_total[1d] offset 15m))
        labels: { severity: ticket }
        annotations:
          summary: Jobs on {{ $labels.queue }} have failed for good. The ledger has their errors.

      - alert: GroupStalled
        expr: max by (queue) (worker_groups_stalled) > 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: A group on {{ $labels.queue }} waits behind a failing job. Run workerctl list --state stalled.

      - alert: LimitNotDefined
        expr: max by (queue) (worker_jobs_limit_undefined) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Jobs on {{ $labels.queue }} wait for a limit that is not defined. Run workerctl limit list.

      - alert: BlockedJobsPileUp
        # A workflow may rightly wait for weeks, so this looks for growth, as when signals have stopped coming.
        expr: >-
          max by (queue) (worker_jobs_blocked) > 100
          and max by (queue) (worker_jobs_blocked) > 2 * max by (queue) (max_over_time(worker_jobs_blocked[1d] offset 6h))
        for: 2h
        labels: { severity: ticket }
        annotations:
          summary: Blocked jobs on {{ $labels.queue }} have doubled. Run workerctl list --state blocked.

  - name: worker-processes
    rules:
      - alert: AttemptsFailing
        expr: |
          sum by (queue, kind) (rate(worker_attempts_total{outcome=~"retried|failed"}[5m]))
            / sum by (queue, kind) (rate(worker_attempts_total[5m])) > 0.1
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: Over a tenth of the attempts at {{ $labels.kind }} fail.

      - alert: LeaseRenewalsFailing
        expr: |
          sum(rate(worker_lease_renewals_total{result="error"}[5m]))
            / sum(rate(worker_lease_renewals_total[5m])) > 0.05
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Workers fail to renew leases. Check Postgres's load and connections.

      # A counter can first appear above zero, which increase() misses: hence each `unless`.
      - alert: LeasesLost
        expr: |
          sum(increase(worker_leases_lost_total[15m])) > 0
            or sum(worker_leases_lost_total unless worker_leases_lost_total offset 15m) > 0
        labels: { severity: ticket }
        annotations:
          summary: Workers lost leases, so their jobs started again.

      - alert: MessagesLost
        expr: |
          sum by (queue) (increase(worker_messages_resent_total[15m])) > 0
            or sum by (queue) (worker_messages_resent_total unless worker_messages_resent_total offset 15m) > 0
        labels: { severity: ticket }
        annotations:
          summary: Messages vanished from {{ $labels.queue }} and were sent again. Look for a purge or a redrive.

      - alert: SqsCallsFailing
        expr: |
          sum by (operation) (rate(worker_sqs_calls_total{result="error"}[5m]))
            / sum by (operation) (rate(worker_sqs_calls_total[5m])) > 0.05
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: SQS {{ $labels.operation }} calls fail. Check the IAM policy and the queue's URL.
