use std::time::Duration;

/// A timeout that counts only time in which the task could run. A runtime that a handler has blocked
/// would otherwise fail a call that the server answered at once.
pub async fn unless_stalled<T>(limit: Duration, call: impl Future<Output = T>) -> Option<T> {
    const STEPS: u32 = 20;
    let mut call = std::pin::pin!(call);
    for _ in 0..STEPS {
        if let Ok(answer) = tokio::time::timeout(limit / STEPS, &mut call).await {
            return Some(answer);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn time_in_which_the_runtime_is_blocked_does_not_count_against_a_call() {
        let limit = Duration::from_millis(200);
        let round_trips = async {
            tokio::spawn(async move { std::thread::sleep(2 * limit) });
            for _ in 0..3 {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        };
        assert_eq!(unless_stalled(limit, round_trips).await, Some(()));
        assert_eq!(
            unless_stalled(limit, std::future::pending::<()>()).await,
            None
        );
    }
}
