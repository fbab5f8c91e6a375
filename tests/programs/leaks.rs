//! Keys and host paths, planted wherever text can come from. The client fails on any reply that holds one.

use serde_json::{Value, json};
use treadle_api::{COMMANDS, Caller};
use treadle_testkit::*;

use crate::client::Client;
use crate::pane::reviewed;
use crate::support::*;

/// The fields that each command takes, with the name of the value where that differs. One that takes some and is missing here fails the test.
const FIELDS: [(&str, &str); 97] = [
    ("on=viewed", "set_remote"),
    ("device=comment", "revoke_device"),
    ("project text when=cron mode budget", "save_schedule"),
    ("schedule=comment paused=yes", "pause_schedule"),
    ("schedule=comment", "remove_schedule"),
    ("when=text", "preview_schedule"),
    ("project", "github_account paste_github_token forget_github_token list_issues"),
    ("project issue=text mode", "start_from_issue"),
    ("thread", "preview_pull_request pull_request"),
    ("thread title body=text draft=yes version", "open_pull_request"),
    ("thread part", "send_from_github"),
    ("project pull=text", "find_pull_request"),
    ("project thorough=archived", "diagnose"),
    ("days=first", "usage_report"),
    ("thread=apart revision=first", "plan_revision"),
    ("thread=apart from=first to=second", "compare_plans"),
    ("thread=apart text=plan", "save_plan"),
    ("thread=apart revision=first format", "export_plan"),
    ("thread revision=first feedback=text", "ask_for_changes"),
    ("thread cards=none", "apply_cards dismiss_cards"),
    ("thread revision=first direction=offset mode crew=agent", "approve_plan"),
    ("thread", "withdraw_plan clear_goal"),
    ("thread name version=first", "read_deliverable"),
    ("thread finding=comment state=accepted reason=text", "judge_finding"),
    ("thread findings=none", "fix_findings"),
    ("place=memory scope=user text", "save_note"),
    ("place=memory note=comment", "delete_note"),
    ("project extension", "extension_detail check_extension remove_extension sign_in sign_out"),
    ("project extension on=yes", "switch_extension"),
    ("project extension version", "trust_extension"),
    ("type=agent name command=text", "add_extension"),
    ("items=none", "import_settings"),
    ("type=git url commit=text", "preview_plugin"),
    ("preview=comment", "install_plugin"),
    ("address=text", "add_marketplace"),
    ("name", "remove_marketplace revoke_publisher"),
    ("name key=text", "trust_publisher"),
    ("thread job", "stop_job"),
    ("thread monitor=job", "stop_monitor"),
    ("thread serial=job comment=text area", "comment_on_element"),
    ("thread", "send_page_errors"),
    ("workspace thread", "open_terminal"),
    ("terminal", "close_terminal"),
    ("terminal minutes=job", "lend_terminal"),
    ("workspace name", "keep_verification"),
    ("project", "close_project access trust_project list_approvals"),
    (
        "thread",
        "resume_thread stop_thread reveal_thread set_effort spending save_position add_folder fork_thread loaded_instructions",
    ),
    ("project tasks models=known mode worktree", "start_agents"),
    ("thread=apart", "keep_attempt skip_setup preview_merge update_worktree apply_thread"),
    ("thread=apart squash=yes message=text", "merge_thread"),
    ("merge", "clear_merge send_back"),
    ("thread checkpoint", "fork_checkpoint"),
    ("project", "agent_settings worktree_bases list_slash_commands"),
    ("project command=text", "set_worktree_setup"),
    ("limit=count", "set_max_runs"),
    ("thread inbox=yes", "set_in_view"),
    ("thread text", "send_message send_comments"),
    ("project text model mode", "start_thread"),
    ("thread message", "unqueue_message move_queued"),
    ("thread message text delivery", "edit_queued"),
    ("request answer", "answer_request"),
    ("thread title", "rename_thread"),
    ("thread archived", "archive_thread"),
    ("thread mode", "set_mode"),
    ("thread model", "set_model"),
    ("thread artifact offset", "read_artifact"),
    ("thread format", "export_thread"),
    ("thread folder", "remove_folder"),
    ("slot text", "save_draft"),
    ("slot source", "attach_image"),
    ("slot image", "detach_image"),
    ("review file ignoreWhitespace", "file_diff place_comments"),
    ("file=changed first count", "diff_lines"),
    ("review action=stage target=whole", "act_on_review"),
    ("review file=reviewed viewed", "set_viewed"),
    ("review file=reviewed lines text", "add_comment"),
    ("thread comment text", "edit_comment"),
    ("request", "proposed_text"),
    ("workspace path", "read_file read_image read_conflict"),
    ("workspace path=top", "list_folder"),
    ("place path version text", "save_file"),
    ("file=named", "open_in_editor"),
    ("place title", "save_checkpoint"),
    ("place target files=yes conversation=yes", "preview_rewind"),
    ("request=rewinding keep=none overwrite=none", "rewind"),
    ("maxFileMb maxProjectMb", "set_checkpoint_caps"),
    ("project onlyArchived=yes", "clean_checkpoints"),
    ("workspace name command=text", "save_check"),
    ("workspace name", "remove_check"),
    ("place files=ids", "suggest_commit_message"),
    ("workspace skip=offset", "git_log"),
    ("place action", "preview_git"),
    ("place action version", "run_git"),
    ("place file=named version resolution", "resolve_conflict"),
    ("provider", "paste_key forget_key remove_provider"),
    ("provider url protocol allowsHttp keyCommand", "save_provider"),
    ("model", "test_model model_info save_model_facts set_default_model pull_model"),
];

/// Each kind of item, request and result, with the text in all of its fields.
fn steps(text: &str, path: &str) -> Vec<Step> {
    let question = json!({"question": text, "header": text, "options": [{"label": text, "description": text}]});
    let patch = format!("*** Add File: {path}/patched\n+{text}");
    vec![
        together([
            read("planted"),
            read(text),
            call("Grep", json!({"pattern": text})),
            call("Glob", json!({"pattern": text})),
            call(text, json!({})),
            call("Skill", json!({"skill": text})),
            call("WebFetch", json!({"url": text})),
            call("mcp__a__b", json!({text: text})),
            call("Script", json!({"code": format!("return await tools.Read({{file_path: 'planted'}}) // {text}")})),
            call("Remember", json!({"text": text})),
            call("SubmitPlan", json!({"title": text})),
            call("Dispatch", json!({"kind": text, "description": text, "prompt": text})),
            hand_in(json!({text: text})),
        ]),
        together([
            call("RepoMap", json!({"path": path})),
            call("ToolSearch", json!({"query": text})),
            read(&format!("{path}/../outside")),
        ]),
        together([
            call("TodoWrite", json!({"todos": [{"content": text, "status": "pending"}]})),
            call("AskUserQuestion", json!({"questions": [question]})),
        ]),
        together([write(&format!("{path}/written"), text), call("apply_patch", json!({"input": patch}))]),
        call(
            "Bash",
            json!({"command": format!("for n in $(seq 900); do cat '{path}/planted'; done"), "description": text}),
        ),
        together([bash(&format!("git clean -f # {text}")), call("Git", json!({"action": "stage", "paths": [text]}))]),
        together([
            call("Agent", json!({"description": text, "prompt": text})),
            call("SendMessage", json!({"to": text, "message": text})),
        ]),
        say(text),
        say(text).thinking(text),
    ]
}

#[test]
fn no_command_or_event_shows_the_window_a_key_or_a_host_path() {
    crate::providers::with_own_keychain(try_everything);
}

fn try_everything() {
    let desk = Desk::new([]);
    let (path, home) = (desk.repo.root().to_str().unwrap(), desk.repo.home().display());
    let text = &format!("{KEY} {path}/a {home}/b {}/c", desk.data().display());
    desk.model.push(steps(text, path));
    let settings = json!({"permissions": {"allow": [format!("Bash({text})")], "ask": [format!("Edit(/{path}/**)")]}, "env": {"A": text}, "model": text, "checks": {text: text}});
    desk.repo
        .write(".treadle/settings.json", settings.to_string())
        .write("planted", format!("{text}\n"))
        .write("../outside", text);
    desk.repo.git(&["commit", "--quiet", "--allow-empty", "--message", text]);
    desk.repo.write(KEY, "").git(&["checkout", "--quiet", "-b", KEY]);
    let local = json!({"baseUrl": desk.model.base_url(Protocol::Chat)});
    desk.write_settings(json!({"editor": "false", "checks": {"planted": "cat planted"}, "providers": {"llamacpp": local, "lmstudio": local}, "fallbackModels": [format!("openai/{KEY}")], "permissions": {"deny": [format!("Bash({text})")]}}));
    executable(&desk.repo, ".git/hooks/pre-commit", "cat planted; false");

    let client = Client::picking(&desk, Some(desk.repo.home().into()));
    let (project, overview) = (&client.project, client.watch("watch_overview", Value::Null));
    let (thread, feed) = client.start(&format!("{text} @planted"), "ask");
    let mut request = json!({"id": "none"});
    for kind in ["read", "read", "questions", "edit", "patch", "command", "command", "command"] {
        request = feed
            .until(kind, |status, _| {
                status["request"].is_object() && status["request"]["id"] != request["id"]
                    || status["row"]["state"] == "done"
            })
            .0["request"]
            .clone();
        match request["body"]["command"].as_str().or(request["body"]["type"].as_str()) {
            None => request = json!({"id": "none"}),
            Some("questions") => {
                client.answer(&request, json!({"type": "choices", "choices": [{"options": [0], "text": text}]}))
            }
            Some(command) if command.starts_with("git clean") => {
                client.answer(&request, json!({"type": "deny", "reason": text}))
            }
            Some(_) => client.answer(&request, json!({"type": "allow"})),
        }
    }
    let items = feed.ends("done");
    let artifact = items.iter().find_map(|item| item["artifact"]["id"].as_str()).unwrap();
    let (place, review) = (client.place(&thread), client.pane(&thread, "uncommitted"));
    let files = review.feed.latest(|review| review["files"].is_array())["files"].clone();
    let file = files.as_array().unwrap().iter().find(|file| file["path"] == "planted").unwrap();
    desk.model.push_side([say(text)]);
    client.watch("ask_aside", json!({"thread": thread, "question": text})).latest(|aside| aside["done"] == true);

    let (board, worktree) = (client.watch("watch_agents", Value::Null), json!({"withChanges": false}));
    desk.model.push([bash(&format!("echo other > planted; touch {KEY}"))]);
    let apart = client.call(
        "start_thread",
        json!({"project": project, "text": text, "model": MODEL, "mode": "auto", "worktree": worktree}),
    );
    client.watch("watch_thread", json!({"thread": apart})).runs_end(1);
    // Checks that wait for trust would stop the merge before it is queued.
    desk.repo.write(".treadle/settings.json", "{}");
    let merge = client.call("merge_thread", json!({"thread": apart, "squash": true}));
    desk.repo.write(".treadle/settings.json", settings.to_string());
    board.latest(|board| board["queues"][0]["merges"][0]["error"].is_object());
    let checkpoint = client.call("save_checkpoint", json!({"place": place, "title": text}));

    let model = format!("openai/{text}");
    let rewinding = client.rewinding(&thread, "message", &feed.ids("user")[0], "files");
    desk.repo
        .write("AGENTS.md", text)
        .write(".agents/skills/planted/SKILL.md", text)
        .write("../.claude/settings.json", json!({"permissions": {"allow": [text]}}).to_string());
    let extensions = client.watch("watch_extensions", json!({"project": project})).latest(|_| true);
    let skill = extensions.as_array().unwrap().iter().find(|it| it["name"] == "planted").unwrap();
    let item =
        json!({"id": "a", "title": text, "details": text, "files": [KEY], "acceptance": [text], "checks": [text]});
    let plan =
        json!({"title": text, "summary": text, "directions": [{"title": text, "tradeoffs": [text], "items": [item]}]})
            .to_string();
    client.call("save_plan", json!({"thread": apart, "text": plan_of(&[plan_item("a", &[])]).to_string()}));
    let of_work = json!({"second": 2, "plan": plan, "accepted": "accepted", "user": "user", "memory": {"thread": thread},
            "cron": "0 3 29 2 *", "budget": {"measure": "turns", "limit": 1}, "part": {"type": "log", "job": 1}});
    let of_pane = json!({
        "place": place, "review": review.review, "changed": review.of(file), "reviewed": reviewed(file), "whole": review.whole(file), "ids": [file["id"]],
        "named": {"workspace": project, "path": "planted"}, "rewinding": rewinding, "target": rewinding["target"], "version": file["version"],
        "lines": {"side": "new", "first": 1, "last": 1}, "action": {"type": "createBranch", "name": text}, "resolution": {"type": "ours"},
        "ignoreWhitespace": false, "first": 1, "count": 9, "stage": "stage", "viewed": true, "comment": "none", "top": ".", "yes": true, "none": [],
        "maxFileMb": 1, "maxProjectMb": 16, "name": "test",
    "job": 1, "terminal": client.call("open_terminal", place.clone()), "area": {"x": 0, "y": 0, "width": 1, "height": 1, "pageWidth": 1},
        "agent": "agent", "git": "git", "extension": skill["id"],
        "tasks": [text], "known": [MODEL], "worktree": worktree, "apart": apart, "merge": merge, "checkpoint": checkpoint,
    });
    let any = json!({
        "project": project, "workspace": project, "thread": thread, "text": text, "title": text, "url": text,
        "model": model, "models": [model], "mode": "ask", "message": "none", "request": "none", "rule": "none", "folder": "none", "image": "none",
        "provider": "mine", "protocol": "chat", "allowsHttp": false, "keyCommand": text, "path": "planted", "file": file["id"], "artifact": artifact, "offset": 0,
        "slot": {"type": "thread", "thread": thread}, "source": {"type": "bytes", "base64": text}, "answer": {"type": "deny", "reason": text},
        "delivery": "steer", "archived": false, "format": "json", "scope": "day", "measure": "turns",
    });
    client.send(&thread, &format!("cat planted; sleep 60 # {path}"), json!({"kind": "launch"}));
    client.watch("watch_jobs", json!({"thread": thread})).latest(|jobs| jobs["jobs"][0].is_object());
    let own = [
        ("watch_timeline", place.clone()),
        ("watch_receipts", json!({"workspace": project})),
        ("watch_git", json!({"workspace": project})),
        ("watch_jobs", json!({"thread": thread})),
        ("watch_job_output", json!({"thread": thread, "job": 1})),
        ("watch_preview", json!({"thread": thread})),
        ("watch_terminals", Value::Null),
        ("watch_remote", Value::Null),
        ("watch_schedules", Value::Null),
        ("watch_plans", json!({"thread": apart})),
        ("watch_team", json!({"thread": thread})),
        ("watch_findings", json!({"thread": thread})),
        ("watch_memory", json!({"thread": thread})),
        ("watch_extensions", json!({"project": project})),
    ];
    let feeds = own.clone().map(|(name, input)| client.watch(name, input));
    let watched = [
        &["watch_overview", "watch_thread", "watch_review", "watch_agents", "ask_aside"][..],
        &own.map(|(name, _)| name),
    ]
    .concat();
    let field = |field: &str| {
        let (name, value) = field.split_once('=').unwrap_or((field, field));
        (name.to_owned(), any.get(value).or(of_work.get(value)).unwrap_or(&of_pane[value]).clone())
    };
    let pick = |fields: &str| fields.split(' ').map(field).collect::<Value>();
    let names = COMMANDS.iter().filter(|command| command.callers.contains(&Caller::Window)).map(|command| command.name);
    // The second round reads what the first has written.
    for name in names.clone().chain(names).filter(|name| !watched.contains(name)) {
        let inputs = match name {
            "commit" => vec![
                json!({"workspace": project, "message": text, "files": [{"id": file["id"], "version": file["version"]}]}),
            ],
            "older_items" => vec![json!({"thread": thread, "before": "9999-0"})],
            "add_rule" => vec![
                json!({"project": project, "kind": "deny", "text": text}),
                json!({"kind": "deny", "text": format!("Read(/{path})")}),
            ],
            "load_draft" | "draft_images" => vec![any["slot"].clone()],
            "set_safety" => vec![json!({"type": "sandbox", "on": true})],
            "save_preferences" => vec![client.call("load_preferences", Value::Null)],
            "search" => ["planted", text].map(|query| json!({"query": query})).into(),
            "complete_path" => vec![json!({"workspace": project, "query": &KEY[..4]})],
            _ => match FIELDS.iter().find(|(_, names)| names.split(' ').any(|known| known == name)) {
                Some((fields, _)) => vec![pick(fields)],
                None => ["project rule", "scope measure", "image", "workspace", "url", "models"]
                    .map(pick)
                    .into_iter()
                    .chain([Value::Null])
                    .collect(),
            },
        };
        let replies: Vec<_> = inputs.into_iter().map(|input| client.try_call(name, input)).collect();
        let is_malformed = |reply: &Result<Value, Value>| {
            reply.as_ref().is_err_and(|error| error["message"] == "The command's input is malformed.")
        };
        assert!(!replies.iter().all(is_malformed), "{name} was not reached");
    }
    assert!(![overview, board, feed, review.feed].iter().chain(&feeds).any(|feed| feed.updates().is_empty()));
}
