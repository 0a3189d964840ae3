//! Plain solutions as a contestant would write them: `plain PUZZLE [QUIRK...]`.
//!
//! With no quirk they are right. Each quirk is a fault that `foxen hunt` must find, or one of
//! quest's other readings, which it must not blame.

use std::io::BufRead;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |quirk: &str| arguments.iter().any(|argument| argument == quirk);
    let lines: Vec<String> = std::io::stdin()
        .lock()
        .lines()
        .map(Result::unwrap)
        .collect();
    let answer = match arguments[0].as_str() {
        "fox" => fox(&lines[1..], &has),
        "ball" => ball(&lines[1..], &has),
        _ => quest(&lines, &has),
    };
    print!("{answer}");
}

fn fox(moves: &[String], has: &dyn Fn(&str) -> bool) -> String {
    let mut answer = String::new();
    for played in moves {
        answer += match played.as_str() {
            "Rock" => "Paper\n",
            "Paper" => "Scissors\n",
            "Scissors" => "Rock\n",
            "Fox" => "Foxen\n",
            _ if has("plays-on") => "",
            _ => break,
        };
    }
    answer
}

fn ball(rows: &[String], has: &dyn Fn(&str) -> bool) -> String {
    let mut passes = Vec::new();
    for row in rows {
        passes.push(if has("splits-at-spaces") {
            (
                row.split(' ').next().unwrap(),
                row.rsplit(' ').next().unwrap(),
            )
        } else {
            row.split_once(" passes the ball to ").unwrap()
        });
    }
    let passer_to = |name| {
        passes
            .iter()
            .find(|pass| pass.1 == name)
            .map_or("", |pass| pass.0)
    };
    passes
        .iter()
        .map(|pass| format!("{} passes the ball to {}\n", pass.0, passer_to(pass.0)))
        .collect()
}

fn quest(lines: &[String], has: &dyn Fn(&str) -> bool) -> String {
    let mut list: Vec<&str> = lines[0].split(' ').collect();
    for line in &lines[1..] {
        let len = list.len() as i32;
        let first = |list: &[&str], word| list.iter().position(|&other| other == word);
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["Delete", index] => {
                let at = index.parse::<i32>().unwrap() + 1;
                if (i32::from(has("no-negative-delete"))..len).contains(&at) {
                    let by_value =
                        first(&list, list[at as usize]).filter(|_| has("deletes-by-value"));
                    list.remove(by_value.unwrap_or(at as usize));
                } else if has("crashes-out-of-range") {
                    panic!("index {at} is out of range");
                }
            }
            ["Put", word, index] => {
                let at = index.parse::<i32>().unwrap() - 1;
                if has("append-at-length") && at + 1 == len {
                    list.push(word);
                } else if (0..len + i32::from(!has("never-appends"))).contains(&at) {
                    list.insert(at as usize, word);
                }
            }
            ["Swap", a, b] => match (first(&list, a), first(&list, b)) {
                (Some(_), Some(_)) if has("swaps-every-copy") => {
                    let swapped = |word| {
                        [(a, b), (b, a)]
                            .iter()
                            .find(|pair| pair.0 == word)
                            .map_or(word, |pair| pair.1)
                    };
                    list = list.into_iter().map(swapped).collect();
                }
                (Some(i), Some(j)) => list.swap(i, j),
                _ => {}
            },
            ["Replace", new, old] => {
                let copies = if has("replaces-every-copy") {
                    usize::MAX
                } else {
                    1
                };
                list.iter_mut()
                    .filter(|word| **word == old)
                    .take(copies)
                    .for_each(|word| *word = new);
            }
            ["Sort"] if has("hangs-on-sort") => std::thread::sleep(std::time::Duration::MAX),
            ["Sort"] if has("sorts-ascending") => list.sort(),
            ["Sort"] if has("dictionary-sort") => {
                list.sort_by(|a, b| b.to_lowercase().cmp(&a.to_lowercase()).then(a.cmp(b)))
            }
            ["Sort"] => list.sort_by(|a, b| b.cmp(a)),
            _ => break,
        }
    }
    list.join(" ") + "\n"
}
