//! Each mistake in `tests/ui/` gives the compile error beside it.

#[test]
fn mistakes_are_compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
