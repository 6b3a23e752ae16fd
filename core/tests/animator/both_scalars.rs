/// Makes a test for each scalar of each of these generic functions.
macro_rules! both_scalars {
    ($($test:ident),* $(,)?) => {
        mod in_f32 {
            $(#[test] fn $test() { super::$test::<f32>() })*
        }
        mod in_q16 {
            $(#[test] fn $test() { super::$test::<tweenlet::math::Q16>() })*
        }
    };
}
