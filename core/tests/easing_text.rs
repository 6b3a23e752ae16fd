//! Easings to and from text.

use tweenlet::math::{CubicBezier, Curve, Easing, EasingBuf, EasingError, Q16, Scalar, Stop, Stops};

/// The canonical text, or the error's, which must be the same in both scalars.
fn read(text: &str) -> String {
    fn read_as<S: Scalar>(text: &str) -> String {
        text.parse::<EasingBuf<S>>().map_or_else(|error| error.to_string(), |easing| easing.to_string())
    }
    assert_eq!(read_as::<f32>(text), read_as::<Q16>(text));
    read_as::<f32>(text)
}

#[test]
fn every_curve_is_read_in_every_spelling() {
    for curve in &Curve::ALL[1..] {
        let (side, family) = curve.name().rsplit_once('_').unwrap();
        let (joined, dashed) = (side.replace('_', ""), side.replace('_', "-"));
        let spellings = [
            curve.name().to_owned(),
            format!("{family}{}", joined.to_uppercase()),
            format!("ease{joined}{}", family.to_uppercase()),
            format!(" ease-{dashed}-{family}\n"),
        ];
        assert_eq!(spellings.map(|text| read(&text)), [curve.name(); 4]);
    }
}

#[test]
fn text_becomes_canonical() {
    for (text, canonical) in [
        ("LINEAR", "linear"),
        ("easeIn", "ease-in"),
        ("easeOut", "ease-out"),
        ("easeInOut", "ease-in-out"),
        ("cubic-bezier(.25,.1,+.25,1)", "ease"),
        ("Cubic-Bezier( 4e-1, -0, 0.2 , 1.5E0 )", "cubic-bezier(0.4, 0, 0.2, 1.5)"),
        ("step-start", "steps(1, jump-start)"),
        ("step-end", "steps(1)"),
        ("steps( 4 , END )", "steps(4)"),
        ("steps(+2,jump-none)", "steps(2, jump-none)"),
        ("linear(0, 0.25, 1)", "linear(0 0%, 0.25 50%, 1 100%)"),
        ("linear(0, 25%75% 0.5, 1)", "linear(0 0%, 0.5 25%, 0.5 75%, 1 100%)"),
        ("linear(0, 0.7 60%, 40% 0.3, 1)", "linear(0 0%, 0.7 60%, 0.3 60%, 1 100%)"),
        ("linear(0 -50%, 2, 3, 4, 1 1.5e2%)", "linear(0 -50%, 2 0%, 3 50%, 4 100%, 1 150%)"),
        ("linear(0, 1 0.5%, 2 120%, 1)", "linear(0 0%, 1 0.5%, 2 120%, 1 120%)"),
        ("linear(1e-32768, 0e32767)", "linear(0 0%, 0 100%)"),
    ] {
        assert_eq!([read(text), read(canonical)], [canonical; 2]);
    }
}

fn assert_stops_round_trip<S: Scalar>(mut value: impl FnMut() -> S) {
    for _ in 0..5000 {
        let (a, b) = (value(), value());
        let stops = if a < b { [Stop::new(a, b), Stop::new(b, a)] } else { [Stop::new(b, a), Stop::new(a, b)] };
        let stops = Stops::new(&stops).unwrap();
        let parsed: EasingBuf<S> = Easing::from(stops).to_string().parse().unwrap();
        assert!(matches!(parsed.as_easing(), Easing::Stops(read) if read == stops), "{stops} became {parsed}");
    }
}

#[test]
fn displayed_stops_parse_back_to_the_same_bits() {
    let mut random = fastrand::Rng::with_seed(3);
    assert_stops_round_trip(|| Q16::from_bits(random.i32(..) >> random.u32(..32)));
    assert_stops_round_trip(|| (random.f32() - 0.5) * (random.i32(-40..=40) as f32).exp2());
}

#[test]
fn every_fixed_fraction_is_displayed_exactly_enough() {
    for value in (0..=1 << 16).map(Q16::from_bits) {
        let bezier = CubicBezier::new(value, -value, value, value + Q16::ONE).unwrap();
        let parsed: EasingBuf<Q16> = bezier.to_string().parse().unwrap();
        assert!(matches!(parsed.as_easing(), Easing::Bezier(read) if read == bezier), "{value:?} in {bezier}");
    }
}

#[test]
fn an_unknown_name_suggests_near_ones() {
    assert_eq!(read("easeOutCubc"), "unknown easing; did you mean out_cubic?");
    assert_eq!(read("bounce_ot"), "unknown easing; did you mean out_bounce?");
    assert_eq!(read("in_quat"), "unknown easing; did you mean in_quad or in_quart?");
    assert_eq!(read("cubic"), "unknown easing; did you mean in_cubic, out_cubic or in_out_cubic?");
    for text in ["", "wobble", "flicker3", "緩急", &"in_out_elastic".repeat(9)] {
        assert!(read(text).starts_with("unknown easing; use a name such as"), "{text}: {}", read(text));
    }
}

#[test]
fn errors_name_their_cause() {
    for (text, cause) in [
        ("steps(4", "closing bracket"),
        ("spring(1, 2)", "before the bracket"),
        ("cubic-bezier(0, 0, 1, 1, 1)", "four numbers"),
        ("cubic-bezier(0, nan, 1, 1)", "a number"),
        ("cubic-bezier(0, 1., 1, 1)", "a number"),
        ("cubic-bezier(0, 0, 1.1, 1)", "x1 and x2"),
        ("steps(65536)", "whole count"),
        ("steps(3, middle)", "jump-start"),
        ("linear(1)", "two stops"),
        ("linear(0, , 1)", "in each stop"),
        ("linear(0, 1 2)", "a percentage"),
        ("linear(0, 10% 1 20%)", "a number"),
        ("linear(0, 1 10% 20% 30%)", "in each stop"),
    ] {
        assert!(read(text).contains(cause), "{text}: {}", read(text));
    }
    assert!(matches!("linear(0, 40000)".parse::<EasingBuf<Q16>>(), Err(EasingError::Range(_))));
    assert!(matches!("linear(0, 1e32767)".parse::<EasingBuf<Q16>>(), Err(EasingError::Range(_))));
    assert!(matches!("linear(0, 1e13)".parse::<EasingBuf<f32>>(), Err(EasingError::Range(_))));
}

#[test]
fn there_is_room_for_16384_stops() {
    let parse = |count| format!("linear({})", vec!["1"; count].join(",")).parse::<EasingBuf<Q16>>().err();
    assert_eq!([parse(16_384), parse(16_385)], [None, Some(EasingError::TooManyStops)]);
}

#[test]
fn jumbled_text_is_refused_or_gives_a_valid_easing() {
    let pieces = ["0", "1", "9", "99", ".", "-", "e", "%", "% ", ",", ",", " ", "é", ")"];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100_000 {
        let function = random.choice(["linear", "linear", "steps", "cubic-bezier"]).unwrap();
        let arguments: String = (0..random.usize(..12)).map(|_| random.choice(pieces).unwrap()).collect();
        let text = format!("{function}({arguments})");
        assert_valid_if_read::<f32>(&text);
        assert_valid_if_read::<Q16>(&text);
    }
}

fn assert_valid_if_read<S: Scalar>(text: &str) {
    let Ok(parsed) = text.parse::<EasingBuf<S>>() else { return };
    if let Easing::Stops(stops) = parsed.as_easing() {
        assert!(Stops::new(stops.as_slice()).is_ok(), "{text}");
    }
    assert!(parsed.as_easing().at(S::ONE).to_f64().is_finite(), "{text}");
}

fn assert_read_as<S: Scalar>(number: &str, value: f64) {
    let parsed = format!("cubic-bezier(0, {number}, 1, 1)").parse::<EasingBuf<S>>().ok();
    let found = parsed.map(|parsed| match parsed.as_easing() {
        Easing::Bezier(bezier) => bezier.points()[1],
        other => panic!("{number} gave {other}"),
    });
    assert_eq!(found, S::from_f64(value).ok(), "{number}");
}

#[test]
fn numbers_are_rounded_once_however_long_they_are() {
    let assert_read = |number: &str, value| {
        assert_read_as::<f32>(number, value);
        assert_read_as::<Q16>(number, value);
    };
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..5000 {
        // Halfway between two neighbours, exactly or by a hair: where rounding goes wrong if it ever does.
        let low = (random.f32() - 0.5) * (random.i32(-42..=42) as f32).exp2();
        let between_floats = (f64::from(low) + f64::from(low.next_up())) / 2.0;
        let between_q16s = ((random.i64(-(1 << 32)..1 << 32) >> random.u32(..32)) as f64 + 0.5) / 65536.0;
        for middle in [between_floats, between_q16s] {
            let (short, under) = (format!("{middle:.*e}", random.usize(..12)), middle * (1.0 - 1e-15));
            assert_read(&format!("{middle:.120}"), middle);
            assert_read(&format!("{middle:.120}1"), middle * (1.0 + 1e-15));
            assert_read(&format!("{under:.120}"), under);
            assert_read(&short, short.parse().unwrap());
        }
    }
    for text in ["-32768", "32768", "32767.99999", "32767.999993", "1099511627776", "1e15", "0e99", "1e-99", "-0"] {
        assert_read(text, text.parse().unwrap());
    }
}
