//! The scenarios that come with Greenroom.

use greenroom::Scenario;

#[test]
fn every_stock_scenario_passes_its_own_tests_with_no_warning() {
    for scenario in Scenario::stock_names().map(|name| Scenario::stock(name).unwrap()) {
        assert_eq!(scenario.warnings(false), None);
        assert!(scenario.tests().len() >= 4);
        for test in scenario.tests() {
            let verdict = test.run(test.seeds());
            assert!(
                verdict.passed(),
                "{}: {:?} {:?}",
                test.name(),
                verdict.error(),
                verdict.failures()
            );
        }
    }
}
