//! What a front end gets from the library: checked models, and certificates without a folder.

use std::ops::ControlFlow;

use puzzlelab::instance::Instance;
use puzzlelab::puzzle::{Budget, Outcome, Stats};
use puzzlelab::sat::{self, Error, Export, Setup};
use puzzlelab::{families, lab};

fn setup(name: &str) -> Setup {
    Setup::parse(name).unwrap().unwrap()
}

fn export(puzzle: &dyn Instance, encoding: &str) -> String {
    let mut file = Vec::new();
    sat::encode_instance(puzzle, Some(encoding), false, &mut file, &Budget::default()).unwrap();
    String::from_utf8(file).unwrap()
}

/// The formula and the proof, or else a solution that is not `known`.
fn certify(puzzle: &dyn Instance, name: &str, known: &[&[u32]]) -> Result<[String; 2], Vec<u32>> {
    let (mut formula, mut proof) = (Vec::new(), Vec::new());
    let (budget, stats) = (Budget::default(), &mut Stats::default());
    let proved =
        sat::certify_to(puzzle, &setup(name), known, &mut formula, &mut proof, &budget, stats)
            .unwrap();
    assert_eq!([formula.is_empty(), proof.is_empty()], [proved.is_err(); 2]);
    proved.map(|_| [formula, proof].map(|bytes| String::from_utf8(bytes).unwrap()))
}

fn decode(formula: &str, answer: &str) -> (Vec<Vec<u32>>, Result<lab::Decoded, Error>) {
    let (budget, mut found) = (Budget::default(), Vec::new());
    let export = Export::parse_any(formula, &budget).unwrap();
    let decoded = lab::decode(&export, answer, &budget, &mut |solution| {
        found.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    (found, decoded)
}

#[test]
fn decoded_solutions_are_checked_and_come_once() {
    let formula = export(&*families::parse("queens 4").unwrap(), "pairwise");
    let (found, decoded) = decode(&formula, "v 2 8 9 15 0\nv 3 5 12 14 0\nv 2 8 9 15 0");
    let decoded = decoded.unwrap();
    assert_eq!(found, [[1, 3, 0, 2], [2, 0, 3, 1]]);
    assert_eq!((decoded.outcome, decoded.solutions, decoded.repeats), (Outcome::Solved, 2, 1));

    // With no clauses left, four queens on a diagonal are a model.
    let emptied = format!("{}p cnf 16 0", formula.split_once("p cnf").unwrap().0);
    let (found, decoded) = decode(&emptied, "v 2 8 9 15 0\nv 1 6 11 16 0");
    assert_eq!(found, [[1, 3, 0, 2]]);
    assert!(matches!(decoded, Err(Error::NoSolution { line: 2, .. })), "{decoded:?}");
}

#[test]
fn writers_get_the_bytes_that_a_folder_gets() {
    let (budget, folder) = (Budget::default(), tempfile::tempdir().unwrap());
    let (puzzle, none): (_, [&[u32]; 0]) = ("tour 4x6 --closed".parse().unwrap(), []);
    sat::certify(&puzzle, &Default::default(), none, folder.path(), &budget, &mut Stats::default())
        .unwrap();
    let files = sat::Certificate::FILES.map(|name| folder.path().join(name));
    let [formula, proof] = certify(puzzle.instance(), "sat", &[]).unwrap();
    assert!(files.map(|path| std::fs::read_to_string(path).unwrap()) == [&*formula, &proof]);

    assert!(lab::recheck_from(formula.as_bytes(), proof.as_bytes(), &budget).unwrap().lemmas > 0);
    let no_proof = lab::recheck_from(formula.as_bytes(), &b""[..], &budget);
    assert!(matches!(no_proof, Err(Error::Rejected(_))));
}

#[test]
fn a_certificate_that_names_a_wrong_solution_is_rejected() {
    let queens = families::parse("queens 4").unwrap();
    let [first, second, diagonal]: [&[u32]; 3] = [&[1, 3, 0, 2], &[2, 0, 3, 1], &[0, 1, 2, 3]];
    assert_eq!(certify(&*queens, "sat", &[first]).unwrap_err(), second);

    let recheck = |known| {
        let [formula, proof] = certify(&*queens, "sat", known).unwrap();
        lab::recheck_from(formula.as_bytes(), proof.as_bytes(), &Budget::default())
    };
    let known = [first, second, diagonal];
    assert_eq!(recheck(&known[..2]).unwrap().solutions, known[..2]);
    assert!(recheck(&known).unwrap_err().to_string().contains("names a wrong solution"));
}

#[test]
fn vertex_names_survive_exports_and_certificates() {
    let budget = Budget::default();
    let [slash, city, hub] = ["a%2Fb", "New%20York", "%68ub"];
    let path = format!("graph {city},{slash},{hub} --edges {city}-{hub},{slash}-{hub}");
    let path = families::parse(&path).unwrap();
    let tours: [&[u32]; 2] = [&[0, 2, 1], &[1, 2, 0]];
    assert_eq!(path.line(tours[0]), r#""New York" hub "a/b""#);

    for (encoding, names) in [
        (
            "position",
            [format!("step(1,{city})"), format!("step(2,{hub})"), format!("step(3,{slash})")]
                .to_vec(),
        ),
        (
            "counter",
            [("hub", city), (city, hub), (hub, slash), (slash, "hub")]
                .map(|(a, b)| format!("arc({a},{b})"))
                .to_vec(),
        ),
    ] {
        let formula = export(&*path, encoding);
        let variables =
            formula.lines().filter_map(|line| line.strip_prefix("c varname ")?.split_once(' '));
        let chosen = variables.filter(|(_, name)| names.iter().any(|wanted| wanted == name));
        let model: Vec<_> = chosen.map(|(variable, _)| variable).collect();
        assert_eq!(decode(&formula, &format!("v {} 0", model.join(" "))).0, [tours[0]]);
    }
    for name in ["sat:position", "sat:counter", "sat:edges", "sat:arcs"] {
        let [formula, proof] = certify(&*path, name, &tours).unwrap();
        assert!(formula.lines().any(|line| line.starts_with("c solution ") && line.contains(hub)));
        let mut found = lab::recheck_from(formula.as_bytes(), proof.as_bytes(), &budget).unwrap();
        found.solutions.sort();
        assert_eq!(found.solutions, tours, "{name}");
    }

    // Three triangles that no path can join, so the proof needs cuts.
    let triangle = |[a, b, c]: [&str; 3]| format!("{a}-{b},{b}-{c},{a}-{c}");
    let edges = [[city, slash, hub], ["u", "v", "w"], ["x", "y", "z"]].map(triangle).join(",");
    let apart = format!("graph {city},{slash},{hub},u,v,w,x,y,z --edges {edges}");
    let [formula, proof] = certify(&*families::parse(&apart).unwrap(), "sat:edges", &[]).unwrap();
    assert!(formula.contains(&format!("\nc cut {city} {slash} {hub}")), "{formula}");
    lab::recheck_from(formula.as_bytes(), proof.as_bytes(), &budget).unwrap();

    // This colouring says nothing, so it adds no clauses, but it must be read.
    let lemmas = |comment: &str| {
        let formula = format!("{formula}c colours {comment}\n");
        lab::recheck_from(formula.as_bytes(), proof.as_bytes(), &budget).map(|found| found.lemmas)
    };
    let cuts = formula.matches("\nc cut ").count() as u64;
    let all = format!("{city} {slash} {hub} hub");
    assert_eq!(lemmas(&format!("{all} / {all}")).unwrap(), cuts + 1);
    assert!(matches!(lemmas("a/b / hub"), Err(Error::Rejected(_))));
}

#[test]
fn each_solver_has_its_capabilities() {
    let of = |name| setup(name).capabilities();
    let varisat = of("sat");
    assert!(varisat.incremental && varisat.assumptions && varisat.proofs && varisat.conflict_limit);
    assert!(of("sat@/opt/clasp").lists_models && !of("sat@/opt/clasp").result_file);
    assert!(of("sat@Glucose-4.2.1").result_file && !of("sat@Glucose-4.2.1").lists_models);
    assert_eq!(of("sat@cadical"), Default::default());
}
