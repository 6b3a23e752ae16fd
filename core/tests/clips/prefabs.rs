//! Prefabs in a bank.

use tweenlet::clip::{Bank, BankError, Flaw, PrefabNode, Property, SceneSettings, WriteError};
use tweenlet::math::Q16;

use crate::bytes::{ONE, chunk, q16_bank, text, words};
use crate::support::written;

fn node(depth: u8, texts: [&[u8]; 3], properties: &[(u8, i32)]) -> Vec<u8> {
    let properties = properties.iter().flat_map(|&(code, value)| [vec![code], words(&[value])].concat());
    chunk(b"NODE", &[&[depth], &texts.map(text).concat(), &properties.collect::<Vec<_>>()])
}

fn bare(depth: u8) -> Vec<u8> {
    node(depth, [b""; 3], &[])
}

fn prefab(kept: u8, background: i32, chunks: &[Vec<u8>]) -> Vec<u8> {
    q16_bank(&[&chunk(b"PFAB", &[&[kept], &words(&[background]), &text(b"menu"), &text(b"wipe"), &chunks.concat()])])
}

#[test]
fn a_prefab_is_laid_out_as_described() {
    let properties =
        [(Property::Y, Q16::ONE), (Property::Image, Q16::from_num(-2)), (Property::OffsetAlpha, Q16::ZERO)];
    let settings = SceneSettings::new().kept(true).background(0x10_2030).fader("wipe");
    let nodes = [
        PrefabNode::new(0, "root").with_clip("sway").with_properties(&properties),
        PrefabNode::new(1, "ok").with_reference("button"),
    ];
    let root = node(0, [b"root", b"", b"sway"], &[(1, ONE), (12, -2 * ONE), (28, 0)]);
    let child = node(1, [b"ok", b"button", b""], &[]);
    let bytes = prefab(1, 0x10_2030, &[root.clone(), child.clone()]);
    assert_eq!(written(|writer| writer.add_prefab("menu", settings, nodes).unwrap()), bytes);

    let bytes = prefab(1, 0x10_2030, &[root, chunk(b"note", &[b"skipped"]), child]);
    let read = Bank::<Q16>::parse(&bytes).unwrap().prefab("menu").unwrap();
    let parts = |node: PrefabNode<'_, Q16>| {
        (node.depth(), [node.name(), node.reference(), node.clip()].join("|"), node.properties().collect::<Vec<_>>())
    };
    assert_eq!((read.scene_settings(), read.nodes().map(parts).collect()), (settings, nodes.map(parts).to_vec()));
}

#[test]
fn properties_have_the_codes_and_names_described() {
    let page = include_str!("../../../docs/format.md");
    let rows = page.split_once("| Codes | Properties, in order | Default |").unwrap().1.lines().skip(2);
    let names = rows.take_while(|row| row.starts_with('|')).flat_map(|row| row.split('`').skip(1).step_by(2));
    let described: Vec<_> = names.filter(|&name| name != "STRS").enumerate().collect();
    assert_eq!(Property::ALL.iter().map(|&own| (own as usize, own.name())).collect::<Vec<_>>(), described);
}

#[test]
fn a_faulty_prefab_is_refused() {
    let with = |property| prefab(0, 0, &[node(0, [b""; 3], &[property])]);
    for (bytes, expected) in [
        (prefab(0, 0, &[]), Flaw::Tree),
        (prefab(0, 0, &[bare(1)]), Flaw::Tree),
        (prefab(0, 0, &[bare(0), bare(0)]), Flaw::Tree),
        (prefab(0, 0, &[bare(0), bare(1), bare(3)]), Flaw::Tree),
        (prefab(2, 0, &[bare(0)]), Flaw::Unknown),
        (prefab(0, 1 << 24, &[bare(0)]), Flaw::Unknown),
        (prefab(0, 0, &[bare(0), chunk(b"MUST", &[])]), Flaw::Unknown),
        (prefab(0, 0, &[chunk(b"NODE", &[&[0; 9]])]), Flaw::Layout),
        (with((30, 0)), Flaw::Unknown),
        (with((12, 0)), Flaw::Discrete),
        (with((12, -3 * ONE)), Flaw::Discrete),
    ] {
        let error = Bank::<Q16>::parse(&bytes).unwrap_err();
        assert!(matches!(error, BankError::Malformed { flaw, .. } if flaw == expected), "{error} is not {expected:?}");
    }
}

#[test]
fn a_refused_prefab_leaves_no_trace() {
    let bytes = written(|writer| {
        let nodes = [PrefabNode::new(0, "").with_properties(&[(Property::X, f32::NAN)])];
        let refusal = writer.add_prefab("", SceneSettings::new(), nodes);
        assert_eq!(refusal, Err(WriteError::Invalid { key: None, flaw: Flaw::Value }));
    });
    assert_eq!(bytes, written::<f32>(|_| {}));
}
