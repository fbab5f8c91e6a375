//! The grammar of the command line, for shells and for `man`.

use clap::CommandFactory;
use treadle_engine::Error;

use crate::arguments::Arguments;
use crate::{system_error, terminal};

pub fn grammar() -> clap::Command {
    let mut command = Arguments::command();
    command.build();
    command
}

pub fn completions(shell: clap_complete::Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "treadle", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}

/// One page has every subcommand, so that there is one file to install.
pub fn page() -> Result<(), Error> {
    let (command, mut page) = (grammar(), Vec::new());
    let manual = clap_mangen::Man::new(command.clone());
    let parts = [
        clap_mangen::Man::render_title,
        clap_mangen::Man::render_name_section,
        clap_mangen::Man::render_synopsis_section,
        clap_mangen::Man::render_options_section,
    ];
    parts.iter().try_for_each(|render| render(&manual, &mut page)).map_err(system_error)?;
    let mut page = String::from_utf8_lossy(&page).into_owned() + ".SH COMMANDS\n";
    command.get_subcommands().for_each(|own| describe(own, "treadle", &mut page));
    terminal::print(&page)
}

fn describe(command: &clap::Command, above: &str, page: &mut String) {
    let name = format!("{above} {}", command.get_name());
    // No line can start with a dot or a quote, which would make it a request.
    let entry = |head: &str, help: Option<&clap::builder::StyledStr>| {
        let plain = |text: &str| text.replace('\\', "\\e").replace('-', "\\-").replace('\n', " ");
        format!(".TP\n\\fB{}\\fR\n\\&{}\n", plain(head), plain(&help.map(ToString::to_string).unwrap_or_default()))
    };
    if !command.has_subcommands() {
        let words: String = command.get_positionals().map(|word| format!(" {word}")).collect();
        let flags =
            command.get_arguments().filter(|it| !(it.is_positional() || it.is_global_set() || it.get_id() == "help"));
        *page += &entry(&format!("{name}{words}"), command.get_about());
        *page +=
            &format!(".RS\n{}.RE\n", flags.map(|flag| entry(&flag.to_string(), flag.get_help())).collect::<String>());
    }
    command.get_subcommands().filter(|own| own.get_name() != "help").for_each(|own| describe(own, &name, page));
}
