//! The attributes that make a function a test.

/// `#[apply(case)]` declares a test that runs once.
///
/// The function is `async` or not, and returns `()` or an `anyhow::Result<()>`. An `async` one may
/// take a reference to a [`Rig`](crate::Rig) whose `Variant` is `()`. With `#[ignore]` after this
/// attribute, it runs only under `--ignored` or `--include-ignored`.
#[macro_export]
macro_rules! case {
    ($(#[$($attribute:tt)+])* fn $name:ident() $($rest:tt)+) => {
        $crate::submit!($name, [$([$($attribute)+])*], || {
            vec![$crate::private::Run::blocking(|| $crate::private::Outcome::into_result($name()))]
        });
        $(#[$($attribute)+])* fn $name() $($rest)+
    };
    ($(#[$($attribute:tt)+])* async fn $name:ident() $($rest:tt)+) => {
        $crate::submit!($name, [$([$($attribute)+])*], || {
            $crate::private::Run::each::<()>(&[()], |_| {
                Box::pin(async { $crate::private::Outcome::into_result($name().await) })
            })
        });
        $(#[$($attribute)+])* async fn $name() $($rest)+
    };
    ($($test:tt)+) => { $crate::register!([()] $($test)+); };
}

/// Declares a test that runs once for each of these variants of its [`Rig`](crate::Rig).
///
/// A suite wraps it in attributes of its own, as in [the crate's example](crate). `#[ignore]` works
/// as for [`case`](crate::case).
#[macro_export]
macro_rules! register {
    ([$($variant:expr),+] $(#[$($attribute:tt)+])* async fn $name:ident($rig:tt: &$type:ty $(,)?) $($rest:tt)+) => {
        $crate::submit!($name, [$([$($attribute)+])*], || {
            $crate::private::Run::each::<$type>(&[$($variant),+], |rig| {
                Box::pin(async move { $crate::private::Outcome::into_result($name(rig).await) })
            })
        });
        $(#[$($attribute)+])* async fn $name($rig: &$type) $($rest)+
    };
}

/// `#[apply(slow)]`, after the attribute that declares a test, says that it must wait out real time.
///
/// Such tests all start first and take none of the others' places, so their waits overlap. They
/// must need little CPU meanwhile.
#[macro_export]
macro_rules! slow {
    ($test:item) => {
        $test
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! submit {
    ($name:ident, [$([$($attribute:tt)+])*], $runs:expr) => {
        $crate::private::submit!($crate::private::Test {
            path: concat!(module_path!(), "::", stringify!($name)),
            attributes: &[$(stringify!($($attribute)+)),*],
            runs: $runs,
        });
    };
}
