//! Time controls, and saves that keep clocks.

use gridwright_rules::{Save, TimeControl};

#[test]
fn every_time_control_reads_back() {
    for seconds in 3..=180 * 60 {
        let control: TimeControl = format!("{}+1", f64::from(seconds) / 60.0).parse().unwrap();
        assert_eq!(control.initial().as_secs(), seconds as u64);
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    assert_eq!(" 5 ".parse::<TimeControl>().unwrap().to_string(), "5+0");
    for bad in ["", "0+5", "-3+2", "3+", "3+2.5", "181+0", "3+181", "nan+1"] {
        assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
    }
}

#[test]
fn version_3_opens_and_is_written_back() {
    let text = include_str!("saves/version-3.json");
    let save = Save::parse(text).unwrap();
    assert_eq!(save.details.clock.unwrap().left[1].as_millis(), 172_400);
    assert!(save.details.auto_level && save.details.series.wins == [0, 2]);
    assert_eq!(save.to_json(), text);
}
