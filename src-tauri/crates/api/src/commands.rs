//! The one list of commands. It yields the engine's trait, the router, the capability and the bindings.

use std::future::Future;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::{Value, json};

use crate::bindings::Bindings;
use crate::inputs::*;
use crate::openapi::Document;
use crate::views::*;
use crate::{
    ApiError, CheckpointId, ErrorCode, MergeId, NoteId, ProjectId, ScheduleId, Shown, TerminalId, ThreadId, Version,
    View,
};

/// Who is calling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Cli,
    Window,
    /// The page that draws one of the user's terminals. It has an origin of its own.
    Terminal,
    /// A client over HTTP with a token that only reads.
    Reader,
    /// A client over HTTP with a token that controls, as a paired browser has. It may call all that a reader may.
    Remote,
}

#[derive(Debug)]
pub struct CommandInfo {
    pub name: &'static str,
    pub callers: &'static [Caller],
}

impl CommandInfo {
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|command| command.name == name)
    }

    pub fn is_open_to(&self, caller: Caller) -> bool {
        self.callers.contains(&caller) || (caller == Caller::Remote && self.callers.contains(&Caller::Reader))
    }
}

/// The name by which a transport lets its client end a subscription.
pub const UNSUBSCRIBE: &str = "unsubscribe";

/// A subscription. Dropping it ends it.
pub type Updates<T> = BoxStream<'static, T>;

/// What a routed command gives back.
pub enum Reply {
    Value(Value),
    /// Each is `{seq, update}`, numbered from 0.
    Updates(Updates<Value>),
}

macro_rules! commands {
    (
        calls { $($(#[doc = $call_doc:literal])* $call:ident($call_in:ty) -> $call_out:ty, for $($call_by:ident)|+;)* }
        streams { $($(#[doc = $doc:literal])* $stream:ident($stream_in:ty) -> $stream_out:ty, for $($by:ident)|+;)* }
    ) => {
        /// A handler for every command.
        pub trait Commands {
            $($(#[doc = $call_doc])*
            fn $call(&self, input: $call_in) -> impl Future<Output = Result<$call_out, ApiError>> + Send;)*
            $($(#[doc = $doc])*
            fn $stream(&self, input: $stream_in) -> impl Future<Output = Result<Updates<$stream_out>, ApiError>> + Send;)*
        }

        pub const COMMANDS: &[CommandInfo] = &[
            $(CommandInfo { name: stringify!($call), callers: &[$(Caller::$call_by),+] },)*
            $(CommandInfo { name: stringify!($stream), callers: &[$(Caller::$by),+] },)*
        ];

        /// Runs the command called `name`, if `caller` may.
        pub async fn dispatch(engine: &impl Commands, caller: Caller, name: &str, input: Value) -> Result<Reply, ApiError> {
            match name {
                $(stringify!($call) if is_open_to(name, caller) => encode(&engine.$call(decode(input, caller)?).await?).map(Reply::Value),)*
                $(stringify!($stream) if is_open_to(name, caller) => Ok(numbered(engine.$stream(decode(input, caller)?).await?)),)*
                _ => Err(ApiError::fixed(ErrorCode::Forbidden, "That command is not available here.")),
            }
        }

        pub(crate) fn declare(bindings: &mut Bindings) {
            $(for caller in [Caller::Window, Caller::Terminal] {
                if is_open_to(stringify!($call), caller) {
                    bindings.call::<$call_in, $call_out>(caller, stringify!($call), &[$($call_doc),*]);
                }
            })*
            $(if is_open_to(stringify!($stream), Caller::Window) {
                bindings.stream::<$stream_in, $stream_out>(stringify!($stream), &[$($doc),*]);
            })*
        }

        pub(crate) fn describe(document: &mut Document) {
            $(document.route::<$call_in, $call_out>(stringify!($call), &[$($call_doc),*], false);)*
            $(document.route::<$stream_in, $stream_out>(stringify!($stream), &[$($doc),*], true);)*
        }
    };
}

commands! {
    calls {
        /// Opens the folder that a command line named, and reports the outcome as the overview's `launch`.
        launch_folder(HostFolder) -> (), for Cli;
        /// Shows the native folder dialog and opens the choice as a project. None if it was cancelled.
        pick_folder(()) -> Option<ProjectId>, for Window;
        /// Takes a project off the list. Its files stay, and its threads return when it is opened again.
        close_project(OfProject) -> (), for Window;

        /// Every thread that is not archived, newest first.
        list_threads(()) -> Vec<ThreadRow>, for Cli | Reader;
        /// Creates a thread and starts its first run. On an error nothing was stored.
        start_thread(StartThread) -> ThreadId, for Window | Remote;
        /// Starts a run with the message, or queues it for the run in progress. On an error nothing was stored.
        send_message(SendMessage) -> (), for Window | Cli | Remote;
        /// Starts a run with whatever is queued, or with nothing new: to try again, or to go on after a stop.
        resume_thread(OfThread) -> (), for Window | Remote;
        /// Takes a message out of the queue. It fails as `stale` if the agent already has it.
        unqueue_message(OfQueuedMessage) -> (), for Window | Remote;
        /// It fails as `stale` if the agent already has the message.
        edit_queued(EditQueued) -> (), for Window | Remote;
        move_queued(MoveQueued) -> (), for Window | Remote;
        /// Ends the run, whichever process hosts it. Its state changes once it has really ended.
        stop_thread(OfThread) -> (), for Window | Cli | Remote;
        /// Answers an approval or questions. It fails as `stale` if the request is not open.
        answer_request(AnswerRequest) -> (), for Window | Cli | Remote;
        /// The page of the transcript before an item.
        older_items(OlderItems) -> ItemPage, for Window | Cli | Reader;
        rename_thread(RenameThread) -> (), for Window | Remote;
        /// Archives or restores a thread. It fails as `busy` while the thread is working. A worktree's work is saved
        /// before its folder goes, and comes back with it, so either can take seconds.
        archive_thread(ArchiveThread) -> (), for Window | Cli | Remote;
        /// Applies from the next tool call on.
        set_mode(SetMode) -> (), for Window | Remote;
        /// Applies from the next step on.
        set_model(SetModel) -> (), for Window | Remote;
        /// Applies from the next step on.
        set_effort(SetEffort) -> (), for Window | Remote;
        /// A page of about 64 KiB.
        read_artifact(ReadArtifact) -> ArtifactPage, for Window | Reader;
        /// Asks in a native dialog where to save the thread, and saves it. False if that was cancelled.
        export_thread(ExportThread) -> bool, for Window;

        /// It fails as a whole only where no thread could start, as for a missing key. Nothing was stored then.
        start_agents(StartAgents) -> StartedAgents, for Window | Remote;
        /// Stops and archives the other attempts of the thread's contest. Each can be restored.
        keep_attempt(OfThread) -> (), for Window | Remote;
        /// Without what takes long to work out: `changes` and `checks`.
        list_agents(()) -> Board, for Cli | Reader;
        agent_settings(OfAccess) -> AgentSettings, for Window;
        /// Applies at once. Runs that are at work go on.
        set_max_runs(SetMaxRuns) -> (), for Window;
        /// There is no notification for what the window shows while it has the focus.
        set_in_view(InView) -> (), for Window;
        /// If agents are at work in the app, it asks in a native dialog first.
        quit(()) -> (), for Window;

        worktree_bases(OfProject) -> WorktreeBases, for Window | Reader;
        /// A new thread with the conversation up to the checkpoint, in a new worktree with the checkpoint's files.
        fork_checkpoint(ForkCheckpoint) -> ThreadId, for Window;
        set_worktree_setup(SetWorktreeSetup) -> (), for Window;
        /// Resumes the thread without its worktree's setup.
        skip_setup(OfThread) -> (), for Window;
        /// The largest first. It looks at every file.
        list_worktrees(()) -> Vec<WorktreeUse>, for Window | Cli;
        /// Works out the project's conflicts anew, for `list_agents`.
        find_conflicts(OfProject) -> (), for Cli;
        preview_merge(OfThread) -> MergePreview, for Window | Reader;
        /// Puts it at the end of the merge queue. It fails as `busy` while the thread works, and as `stale` if the work
        /// has changed since the preview.
        merge_thread(MergeThread) -> MergeId, for Window | Cli | Remote;
        /// Cancels a merge that has not begun to move the target, or takes one that has ended off the list.
        clear_merge(OfMerge) -> (), for Window | Cli | Remote;
        /// Brings the target into the thread's worktree, has its agent deal with the conflict or the failed check, and
        /// clears the merge.
        send_back(OfMerge) -> (), for Window | Remote;
        /// Brings the target's new commits into the worktree, after a checkpoint. The agent is told.
        update_worktree(OfThread) -> WorktreeUpdate, for Window | Cli | Remote;
        /// Writes the work into the project's checkout as unstaged changes: all of it, or none and fails as `conflict`.
        apply_thread(ApplyThread) -> Applied, for Window | Cli;

        /// Searches all threads, archived ones too. Titles come first, then content, newest first.
        search(Search) -> Vec<Hit>, for Window | Cli | Reader;
        /// Puts the thread's project back on the list if it was closed, so that a hit can be opened.
        reveal_thread(OfThread) -> (), for Window | Remote;
        /// The best matches for an `@` mention.
        complete_path(CompletePath) -> Vec<PathMatch>, for Window | Reader;

        /// The first call waits for a trial run of the sandbox.
        protection(()) -> Protection, for Window | Cli | Reader;
        /// It reads the files anew. An invalid one is an error that names its line.
        access(OfAccess) -> Access, for Window | Cli | Reader;
        /// Applies from the next tool call on, as do the three below.
        add_rule(AddRule) -> (), for Window | Cli;
        /// Deletes a saved approval, or takes the rule out of its file.
        revoke_rule(RevokeRule) -> (), for Window | Cli;
        /// It fails as `stale` if the project's files have changed since `access`.
        trust_project(TrustProject) -> (), for Window | Cli;
        /// It fails as `forbidden` if a stronger layer sets that value.
        set_safety(SetSafety) -> (), for Window;
        /// A page of 100.
        list_approvals(ListApprovals) -> ApprovalPage, for Window | Cli;
        /// Shows the native folder dialog, and lets the thread work in the choice too. False if it was cancelled.
        add_folder(OfThread) -> bool, for Window;
        remove_folder(RemoveFolder) -> (), for Window;

        list_extensions(OfAccess) -> Vec<Extension>, for Cli;
        extension_detail(OfExtension) -> ExtensionDetail, for Window | Cli;
        /// Applies at once. A program that is switched off is ended.
        switch_extension(SwitchExtension) -> (), for Window | Cli;
        /// Trusts this one alone. It fails as `stale` if it has changed since `extension_detail`.
        trust_extension(TrustExtension) -> (), for Window | Cli;
        /// Starts an MCP server or an agent anew, and fails with the reason if it does not answer.
        check_extension(OfExtension) -> (), for Window | Cli;
        add_extension(NewExtension) -> (), for Window;
        /// Takes it out of its settings file, or uninstalls a plugin.
        remove_extension(OfExtension) -> (), for Window | Cli;
        /// Opens an MCP server's sign-in page in the user's browser, and waits up to five minutes for them.
        sign_in(OfExtension) -> (), for Window;
        sign_out(OfExtension) -> (), for Window | Cli;
        /// It starts no server.
        list_slash_commands(OfProject) -> Vec<SlashCommand>, for Window | Reader;
        loaded_instructions(OfThread) -> Vec<LoadedInstructions>, for Window;
        preview_import(()) -> Vec<Importable>, for Window | Cli;
        /// Adds them to the user's own settings. It fails as `stale` if one has changed since the preview.
        import_settings(ImportSettings) -> (), for Window | Cli;
        /// Fetches and checks a plugin, and runs none of it. None if the dialog was cancelled.
        preview_plugin(PluginSource) -> Option<PluginPreview>, for Window | Cli;
        /// Installs exactly what was previewed, in place of any plugin of that name.
        install_plugin(InstallPlugin) -> (), for Window | Cli;
        plugin_sources(()) -> PluginSources, for Window | Cli;
        /// Adding one again refreshes it. False if the dialog was cancelled.
        add_marketplace(AddMarketplace) -> bool, for Window | Cli;
        /// Its plugins stay installed.
        remove_marketplace(Named) -> (), for Window | Cli;
        trust_publisher(TrustPublisher) -> (), for Window | Cli;
        /// The plugins that it signed stop at once.
        revoke_publisher(Named) -> (), for Window | Cli;

        plan_revision(OfRevision) -> Plan, for Window | Reader;
        /// Of the two as YAML.
        compare_plans(ComparePlans) -> Diff, for Window | Cli | Reader;
        /// Adds a revision, and gives its number. An error names the place, and nothing was changed. It fails as `stale`
        /// if the edited one is no longer the latest.
        save_plan(SavePlan) -> u32, for Window | Cli;
        /// Asks in a native dialog where to save it. False if that was cancelled.
        export_plan(ExportPlan) -> bool, for Window;
        /// Sets the agent to work on edit cards.
        ask_for_changes(AskForChanges) -> (), for Window | Cli | Remote;
        /// Makes one revision of them all. It fails as `stale` if one was made for an older revision.
        apply_cards(OfCards) -> u32, for Window | Cli | Remote;
        dismiss_cards(OfCards) -> (), for Window | Cli | Remote;
        /// Allows the direction's commands in this thread, sets the mode and starts the work. It fails as `stale` unless
        /// the revision is the latest, and as `busy` while the thread works.
        approve_plan(ApprovePlan) -> (), for Window | Cli | Remote;
        /// Takes the approval back, and with it the plan's commands.
        withdraw_plan(OfThread) -> (), for Window | Cli | Remote;
        /// It holds at once, also during a run.
        clear_goal(OfThread) -> (), for Window | Remote;
        /// Markdown.
        read_deliverable(OfDeliverable) -> Shown, for Window | Reader;
        /// It fails as `stale` if the finding cannot go to that state from its own.
        judge_finding(JudgeFinding) -> (), for Window | Remote;
        /// Accepts them, and hands them to the agent.
        fix_findings(FixFindings) -> (), for Window | Remote;
        /// It takes the place of a note in its scope that says nearly the same.
        save_note(SaveNote) -> NoteId, for Window | Cli;
        delete_note(OfNote) -> (), for Window | Cli;

        spending(OfSpending) -> Spending, for Window | Cli | Reader;
        /// Applies at once, also to a run in progress. It does not resume a stopped thread.
        set_budget(SetBudget) -> (), for Window;

        load_draft(DraftSlot) -> Shown, for Window;
        /// Empty text clears the draft. Nothing else does.
        save_draft(SaveDraft) -> (), for Window;
        /// The draft's images. They are kept until they are sent or detached.
        draft_images(DraftSlot) -> Vec<Attachment>, for Window;
        /// None if the clipboard holds no image, or the dialog was cancelled.
        attach_image(AttachImage) -> Option<Attachment>, for Window;
        detach_image(DetachImage) -> (), for Window;
        load_image(OfImage) -> DataUrl, for Window | Reader;
        save_position(SavePosition) -> (), for Window;
        load_preferences(()) -> Preferences, for Window;
        save_preferences(Preferences) -> (), for Window;

        save_checkpoint(SaveCheckpoint) -> CheckpointId, for Window | Cli;
        /// All of them, oldest first.
        list_checkpoints(Place) -> Vec<Checkpoint>, for Cli;
        preview_rewind(RewindRequest) -> RewindPreview, for Window | Cli;
        /// It changes all or nothing. It fails as `conflict` if a conflicting file has no choice, as `stale` if the preview
        /// would be different now, and as `busy` while the thread works. Only `undo` of files works during a run.
        rewind(Rewind) -> Rewound, for Window | Cli;
        /// A new thread with the conversation so far. No file changes, and no approval carries over.
        fork_thread(ForkThread) -> ThreadId, for Window;
        storage(()) -> Storage, for Window | Cli;
        set_checkpoint_caps(SetCheckpointCaps) -> (), for Window;
        /// It cannot be undone.
        clean_checkpoints(CleanCheckpoints) -> (), for Window | Cli;

        /// It looks at every file, where `watch_receipts` relies on being told of changes.
        receipts(OfWorkspace) -> Receipts, for Cli | Reader;
        save_check(SaveCheck) -> (), for Window | Cli;
        /// It also removes a verification.
        remove_check(OfCheck) -> (), for Window | Cli;
        /// Makes a verification one of the project's checks.
        keep_verification(OfCheck) -> (), for Window | Cli;

        /// As a preview has them, for where there is no thread yet.
        list_recipes(OfWorkspace) -> Vec<Recipe>, for Window;
        list_jobs(OfThread) -> Jobs, for Cli;
        /// It returns once the job has ended, whichever process hosts it.
        stop_job(OfJob) -> (), for Window | Cli | Remote;
        stop_monitor(OfMonitor) -> (), for Window;
        /// Sends the agent the comment, the picked element and a picture of the area. It fails as `stale` if the page has
        /// been loaded again since the pick.
        comment_on_element(CommentOnElement) -> (), for Window;
        /// Sends the agent the errors of the previewed page.
        send_page_errors(OfThread) -> (), for Window;

        /// Starts the user's shell in the workspace, outside the sandbox.
        open_terminal(Place) -> TerminalId, for Window;
        /// Ends all that runs in it.
        close_terminal(OfTerminal) -> (), for Window;
        /// The thread's agent can read what it prints from now on, and type into it through the gate.
        lend_terminal(LendTerminal) -> (), for Window;
        /// It waits up to 20 seconds for output. The shell is held back while a view reads and lags.
        read_terminal(ReadTerminal) -> TerminalOutput, for Terminal;
        write_terminal(WriteTerminal) -> (), for Terminal;
        resize_terminal(ResizeTerminal) -> (), for Terminal;
        /// Hands text to the window's composer, through the projection.
        quote_terminal(QuoteTerminal) -> (), for Terminal;

        file_diff(OfChangedFile) -> FileDiff, for Window | Reader;
        diff_lines(DiffLines) -> Vec<Shown>, for Window | Reader;
        /// For a revert, it gives the checkpoint whose `undo` takes that back.
        act_on_review(ActOnReview) -> Option<CheckpointId>, for Window | Remote;
        set_viewed(SetViewed) -> (), for Window | Remote;
        add_comment(AddComment) -> (), for Window | Remote;
        edit_comment(EditComment) -> (), for Window | Remote;
        /// For the comments on one file.
        place_comments(OfChangedFile) -> Vec<CommentPlace>, for Window | Reader;
        /// Sends all of the thread's comments as one message, and clears them.
        send_comments(SendComments) -> (), for Window | Remote;
        /// The whole file as an `edit` request would leave it, with its lines joined by line feeds.
        proposed_text(OfRequest) -> Shown, for Window | Reader;

        /// With the user's hooks and signing.
        commit(Commit) -> CommitOutcome, for Window;
        /// It is a model call, and costs.
        suggest_commit_message(SuggestCommitMessage) -> Shown, for Window;
        /// Ends a commit or a Git action that is still waiting on a hook, on signing or on the network.
        cancel_commit(OfWorkspace) -> (), for Window;
        git_log(GitLog) -> CommitPage, for Window;
        /// It fails, and says why, where the action cannot be run now.
        preview_git(OfGitAction) -> GitPreview, for Window;
        /// With the user's hooks and credential helpers, after a checkpoint.
        run_git(RunGit) -> GitOutcome, for Window;
        read_conflict(OfFile) -> Conflict, for Window;
        resolve_conflict(ResolveConflict) -> (), for Window;

        /// The path of the workspace itself is a full stop.
        list_folder(OfFile) -> Folder, for Window;
        read_file(OfFile) -> FileText, for Window;
        /// None if it is no image.
        read_image(OfFile) -> Option<DiffImage>, for Window;
        /// It gives the new version. A line with a secret in it cannot be changed.
        save_file(SaveFile) -> Version, for Window;
        open_in_editor(OpenInEditor) -> (), for Window;
        /// Asks in a native dialog, then opens the link in the user's browser.
        open_link(OpenLink) -> (), for Window | Terminal;

        /// The app serves the HTTP API and the window's own page, now and after a restart.
        set_remote(SetRemote) -> (), for Window;
        /// It lasts five minutes, and takes the place of any earlier one.
        new_pairing_code(()) -> PairingCode, for Window | Cli;
        /// Its open connections end at once.
        revoke_device(OfDevice) -> (), for Window | Cli;

        /// An edit starts it afresh, and unpauses it.
        save_schedule(SaveSchedule) -> ScheduleId, for Window | Cli | Remote;
        /// What is missed during a pause is not caught up.
        pause_schedule(PauseSchedule) -> (), for Window | Cli | Remote;
        /// A run that it has started goes on.
        remove_schedule(OfSchedule) -> (), for Window | Cli | Remote;
        /// The next three times, or as many as there are. It fails, and says why, for text that is no time.
        preview_schedule(PreviewSchedule) -> Vec<u64>, for Window | Reader;

        /// It fails as `gitHub` if the project has no remote with an owner and a name.
        github_account(OfProject) -> GitHubAccount, for Window | Cli | Reader;
        /// Reads a token from the clipboard on the native side, and saves it in the keychain for the project's host.
        paste_github_token(OfProject) -> (), for Window;
        forget_github_token(OfProject) -> (), for Window | Cli;
        /// The newest 300 that are open.
        list_issues(OfProject) -> Vec<IssueRow>, for Window | Cli | Reader;
        /// The agent gets the issue and its comments as outside text.
        start_from_issue(StartFromIssue) -> ThreadId, for Window | Cli | Remote;
        /// It sends nothing. It fails, and says why, where none could be opened, as with uncommitted changes.
        preview_pull_request(OfThread) -> PullDraft, for Window | Cli;
        /// Pushes the branch, and opens or updates its pull request, whose number it gives. It fails as `stale` if the
        /// preview would be different now, and refuses text with a secret.
        open_pull_request(OpenPullRequest) -> u32, for Window | Cli;
        /// As GitHub has it now. None, with no request made, if the thread has opened none.
        pull_request(OfThread) -> Option<PullRequest>, for Window | Cli | Reader;
        /// Sets the agent to work on a job's log or a remark.
        send_from_github(SendFromGitHub) -> (), for Window | Cli | Remote;
        /// The thread that made it.
        find_pull_request(FindPullRequest) -> ThreadId, for Window | Cli | Reader;

        /// It takes a few seconds, and up to two minutes if it is thorough.
        diagnose(Diagnose) -> Vec<Probe>, for Window | Cli;
        /// Asks in a native dialog where to save it. False if that was cancelled.
        export_support_bundle(()) -> bool, for Window;
        usage_report(OfUsage) -> UsageReport, for Window | Cli | Reader;

        setup(()) -> Setup, for Window | Reader;
        /// Looks for keys in the environment and the keychain, and for local servers. It takes up to two seconds.
        list_providers(()) -> Providers, for Window | Reader;
        /// Reads a key from the clipboard on the native side, and saves it in the keychain.
        paste_key(OfProvider) -> (), for Window;
        forget_key(OfProvider) -> (), for Window;
        /// Adds a provider to the user's settings, or changes one.
        save_provider(SaveProvider) -> (), for Window;
        /// Removes a custom provider and its saved key.
        remove_provider(OfProvider) -> (), for Window;
        /// Proves sign-in and a tool call's round trip. An error names the cause.
        test_model(OfModel) -> ConnectionTest, for Window;
        /// It makes no request.
        model_info(OfModel) -> ModelInfo, for Window | Reader;
        save_model_facts(SaveModelFacts) -> (), for Window;
        set_fallbacks(SetFallbacks) -> (), for Window;
        set_default_model(OfModel) -> (), for Window;
    }
    streams {
        watch_overview(()) -> Overview, for Window | Reader;
        watch_agents(()) -> Board, for Window | Reader;
        /// It ends when the merge has.
        watch_merge(OfMerge) -> Merge, for Cli;
        watch_thread(OfThread) -> ThreadUpdate, for Window | Cli | Reader;
        watch_review(OfReview) -> Review, for Window | Reader;
        watch_timeline(Place) -> Timeline, for Window;
        watch_receipts(OfWorkspace) -> Receipts, for Window | Reader;
        watch_git(OfWorkspace) -> GitState, for Window;
        watch_jobs(OfThread) -> Jobs, for Window | Reader;
        /// Its last 64 KB, with SGR colours. Each update replaces the last.
        watch_job_output(OfJob) -> Shown, for Window | Cli | Reader;
        watch_preview(OfThread) -> Preview, for Window;
        /// Files are read anew for each subscription, and after each command that changes an extension.
        watch_extensions(OfAccess) -> Vec<Extension>, for Window;
        watch_plans(OfThread) -> Plans, for Window | Cli | Reader;
        watch_team(OfThread) -> Team, for Window | Reader;
        watch_findings(OfThread) -> Vec<Finding>, for Window | Cli | Reader;
        watch_memory(OfMemory) -> Memory, for Window | Cli | Reader;
        /// A thread's log after an event: first what is there, and then what comes.
        watch_events(OfEvents) -> EventPage, for Reader;
        watch_remote(()) -> Remote, for Window | Cli;
        watch_schedules(()) -> Schedules, for Window | Cli | Reader;
        watch_terminals(()) -> Terminals, for Window;
        /// `/btw` and `/recap`: one answer that the thread never sees. Each subscription asks again, and costs.
        ask_aside(AskAside) -> Aside, for Window | Cli;
        /// Has Ollama download a model. Ending the subscription cancels that.
        pull_model(OfModel) -> PullProgress, for Window | Cli;
    }
}

fn is_open_to(name: &str, caller: Caller) -> bool {
    CommandInfo::named(name).is_some_and(|command| command.is_open_to(caller))
}

fn decode<T: serde::de::DeserializeOwned + serde::Serialize>(input: Value, caller: Caller) -> Result<T, ApiError> {
    // The parser's own message would quote the input, which has not passed the projection.
    let malformed = |_| ApiError::fixed(ErrorCode::InvalidInput, "The command's input is malformed.");
    let input = serde_json::from_value(input).map_err(malformed)?;
    if caller == Caller::Remote {
        // The parser takes a value in several spellings, so its own is what is judged.
        refuse_what_is_local(&serde_json::to_value(&input).map_err(malformed)?)?;
    }
    Ok(input)
}

/// What a command that is open to a remote client still does only for someone at the machine.
fn refuse_what_is_local(input: &Value) -> Result<(), ApiError> {
    let models = input["models"].as_array().into_iter().flatten().chain([&input["model"]]);
    let names_agent = models.filter_map(Value::as_str).any(|model| model.trim().starts_with("agent/"));
    let refusal = match () {
        () if names_agent => "Another agent runs outside the sandbox, so a remote client cannot choose one.",
        () if input["mode"] == "full" => "Full mode cannot be turned on remotely.",
        () if input["kind"] == "shell" || input["kind"] == "launch" => "A remote client cannot run its own commands.",
        () if input["answer"]["type"] == "remember" => "A remote client cannot save a rule. Allow it once.",
        () => return Ok(()),
    };
    Err(ApiError::fixed(ErrorCode::Forbidden, refusal))
}

fn encode(view: &impl View) -> Result<Value, ApiError> {
    serde_json::to_value(view).map_err(|_| ApiError::fixed(ErrorCode::Internal, "The reply could not be encoded."))
}

fn numbered<T: View + 'static>(updates: Updates<T>) -> Reply {
    Reply::Updates(updates.enumerate().map(|(seq, update)| json!({ "seq": seq, "update": update })).boxed())
}
