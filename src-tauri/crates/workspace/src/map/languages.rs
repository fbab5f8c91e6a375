//! What a definition looks like in each language.
//!
//! Patterns on single lines are enough for a map, and cost no grammar's build time or size.

use std::path::Path;
use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// Each pattern matches from the start of a line. `NAME` stands for what is defined, and `_` for some space.
const LANGUAGES: [(&str, &[&str]); 11] = [
    (
        "rs",
        &[
            r#"[ \t]*(?:pub(?:\([^)\n]*\))?_)?(?:(?:async|unsafe|const|extern(?:_"\w+")?)_)*(?:fn|struct|enum|union|trait)_NAME"#,
            r"(?:pub(?:\([^)\n]*\))?_)?(?:const|static|type|macro.rules!)_(?:mut_)?NAME",
        ],
    ),
    ("py pyi", &[r"(?: {0,4}|\t)(?:async_def|def|class)_NAME"]),
    (
        "js jsx mjs cjs ts tsx mts cts vue svelte",
        &[
            r"(?:(?:export|default|declare|abstract|async)_)*(?:function\*?|class|interface|(?:const_)?enum|type|namespace)_NAME",
            r"export_(?:const|let|var)_NAME",
            r"(?:const|let|var)_NAME[^=\n]*=_(?:async_)?(?:function\b|\([^\n]*=>|\w+_=>)",
            r"(?: {2,4}|\t)(?:(?:public|private|protected|static|override|async|get|set)_)*NAME(?:<[^\n]*>)?\([^()'`\x22\n]*\)(?::[^=;\n]+)?_\{",
        ],
    ),
    ("go", &[r"func_(?:\([^)\n]*\)_)?NAME", r"(?:type|const|var)_NAME"]),
    (
        "java cs kt kts scala swift dart groovy",
        &[
            r"[ \t]*(?:@?[a-z]+_)*(?:class|interface|enum|record|struct|object|trait|protocol|actor|mixin|typealias)_(?:class_)?NAME",
            r"[ \t]*(?:@?[a-z]+_)*(?:fun|func|def)_(?:<[^>\n]*>_)?(?:\w+\.)?NAME",
            r"[ \t]*(?:public|protected|private|internal|static)_[\w<>\[\],.? ]*[\w>\]?]_NAME(?:<[^>\n]*>)?\(",
        ],
    ),
    (
        "c h cc cpp cxx hh hpp hxx cu m mm",
        &[
            r"(?:typedef_)?(?:struct|class|union|enum(?:_class)?)_NAME[^;()\n]*$",
            r"\}_NAME;",
            r"#define_NAME\(",
            r"[A-Za-z][\w:<>,*& \t]*[ \t*&:]NAME\(",
            r"NAME\([^;\n]*$",
        ],
    ),
    ("rb rake", &[r"[ \t]*(?:class|module|def)_(?:self\.|(?:\w+::)+)?NAME"]),
    ("php", &[r"[ \t]*(?:[a-z]+_)*(?:class|interface|trait|enum|function)_&?NAME"]),
    ("sh bash zsh", &[r"function_NAME", r"NAME[ \t]*\(\)"]),
    ("lua", &[r"(?:local_)?function_(?:\w+[.:])*NAME"]),
    ("ex exs", &[r"[ \t]*(?:defmodule|defprotocol|defmacro|def)_(?:\w+\.)*NAME"]),
];

/// A statement can have the shape of a method.
const KEYWORDS: [&str; 8] = ["if", "for", "while", "switch", "catch", "return", "function", "sizeof"];

static COMPILED: [OnceLock<Regex>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];

#[derive(Clone, Copy)]
pub(super) struct Language(usize);

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        LANGUAGES
            .iter()
            .position(|(known, _)| known.split(' ').any(|one| one.eq_ignore_ascii_case(extension)))
            .map(Self)
    }

    /// Each name that the text defines, and where the line that does so starts.
    pub fn definitions(self, text: &str) -> impl Iterator<Item = (usize, &str)> {
        let found = COMPILED[self.0].get_or_init(|| compile(LANGUAGES[self.0].1)).captures_iter(text);
        let named =
            found.filter_map(|found| Some((found.get_match()?.start(), text.get(found.get_group(1)?.range())?)));
        named.filter(|(_, name)| !KEYWORDS.contains(name))
    }
}

fn compile(patterns: &[&str]) -> Regex {
    let expand = |pattern: &&str| {
        format!("^{}", pattern.replace('_', r"[ \t]+").replace("NAME", r"([A-Za-z_$\x80-\xFF][\w$\x80-\xFF]*)"))
    };
    let syntax = syntax::Config::new().multi_line(true).crlf(true).unicode(false).utf8(false);
    let patterns: Vec<_> = patterns.iter().map(expand).collect();
    Regex::builder().syntax(syntax).build_many(&patterns).expect("the tests compile each language")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_yields_its_definitions_and_no_statements() {
        let samples = [
            (
                "a.rs",
                "pub(crate) struct A;\nimpl A {\n    pub async fn b() {\n        const NO: u8 = 1;\nconst C: u8 = 1;",
            ),
            ("a.py", "class A:\r\n    async def b(self):\r\n        def no(): pass\r\ndef C(): pass"),
            (
                "a.tsx",
                "export default class A {\n  async b(x: T): U {\n    if (x) {\n  it('no', () => {\nconst C = (x) => 1;\nconst no = 2;",
            ),
            ("a.go", "type A struct {}\nfunc (a *A) b() {\n\tvar no int\nfunc C[T any]() {"),
            ("a.java", "public final class A {\n  public static List<T> b(int x) {\n    return no(x);\n  enum C {"),
            ("a.cpp", "struct A {\nstruct no;\nstatic int *b(void)\n{\n  return no(1);\nvoid A::C() {"),
            ("a.rb", "module X::A\n  def self.b\n  class C < D"),
            ("a.php", "final class A {\n    public static function b() {\ntrait C {"),
            ("a.sh", "A() {\nfunction b {\n  no\nC () {"),
            ("a.lua", "function M.A()\nlocal function b()\nfunction M:C()"),
            ("a.ex", "defmodule X.A do\n  def b do\n  defmacro C do"),
        ];
        for (name, text) in samples {
            let names: Vec<_> = Language::of(Path::new(name)).unwrap().definitions(text).map(|found| found.1).collect();
            assert_eq!(names, ["A", "b", "C"], "{name}");
        }
        assert_eq!(samples.len(), LANGUAGES.len());
    }
}
