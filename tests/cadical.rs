//! The engine `cadical`: `cargo test --features cadical`. The agreement suite then takes it too.

mod common;

use common::run;

#[cfg(not(feature = "cadical"))]
#[test]
fn a_build_without_it_says_how_to_get_it() {
    for words in ["solve queens 8 --engine cadical", "compare tour 6 --engines sat,CaDiCaL:counter"]
    {
        let message = run(2, words).stderr;
        assert!(
            message.contains("--features cadical") && message.contains("sat@cadical"),
            "{message}"
        );
    }
}

#[cfg(feature = "cadical")]
mod linked {
    use itertools::Itertools;
    use serde_json::Value;

    use super::common::{expect, puzzlelab};
    use super::run;

    fn json(code: i32, words: &str) -> Value {
        let mut command = puzzlelab(&format!("{words} --engine cadical --format json"));
        serde_json::from_str(&expect(code, command.env("PATH", "")).stdout).unwrap()
    }

    #[test]
    fn it_blocks_models_and_takes_cuts_in_one_process() {
        let queens = json(0, "count queens 9");
        assert!(queens["count"] == "352" && queens["stats"]["conflicts"].as_u64() > Some(0));
        let tours = json(0, "count tour 6x6 --closed --threads 3");
        assert!(tours["count"] == "9862" && tours["stats"]["cuts"].as_u64() > Some(0));
        assert_eq!(json(0, "count queens 9 --unique --break-symmetry")["count"], "46");
    }

    #[test]
    fn its_order_depends_on_the_seed_and_not_on_the_threads() {
        let list = |options| run(0, &format!("list queens 9 --engine cadical {options}")).stdout;
        assert_eq!(list("--threads 1"), list("--threads 4"));
        assert!(
            ["--seed 0", "--seed 1", "--seed 18446744073709551615"].map(list).iter().all_unique()
        );
    }

    #[test]
    fn it_stops_at_the_time_limit_with_its_figures() {
        let table = run(3, "compare pigeonhole 40 --engines cadical --timeout 1 --format json");
        let row = &serde_json::from_str::<Value>(&table.stdout).unwrap()["rows"][0];
        assert!(
            row["status"] == "stopped" && row["stats"]["conflicts"].as_u64() > Some(0),
            "{row}"
        );
    }

    #[test]
    fn its_proofs_pass_the_check() {
        let folder = tempfile::tempdir().unwrap();
        let lab = |code, words: &str| expect(code, puzzlelab(words).current_dir(&folder));
        for puzzle in
            ["queens 3", "queens 4 --place a1,b2", "pigeonhole 7", "tour 11x11 --piece giraffe"]
        {
            let said = lab(1, &format!("solve {puzzle} --engine cadical --certificate proof"));
            assert!(said.stderr.contains("proved and checked"), "{said:?}");
            lab(0, "recheck proof");
        }
        lab(0, "list queens 8 -o all.txt");
        lab(0, "verify queens 8 all.txt --complete --engine cadical --certificate proof");
        lab(0, "recheck proof");
    }
}
