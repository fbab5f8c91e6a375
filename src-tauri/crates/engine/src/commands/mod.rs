//! The handlers of the command list. Every error passes the projection here.

mod agents;
mod answers;
mod approvals;
mod artifacts;
mod aside;
mod budgets;
mod checks;
mod commits;
mod drafts;
mod extensions;
mod files;
mod findings;
mod folders;
mod git;
mod github;
mod health;
mod images;
mod import;
mod jobs;
mod live;
mod memory;
mod merges;
mod messages;
mod overview;
mod paths;
mod plans;
mod plugins;
mod preview;
mod projects;
mod providers;
mod queue;
mod remote;
mod review;
mod rules;
mod safety;
mod schedules;
mod search;
mod starting;
mod team;
mod terminals;
mod threads;
mod timeline;
mod watch_plans;
mod watch_thread;
mod worktrees;

use treadle_api::*;

pub use folders::folder_rule;
pub use paths::Listing;
pub use plugins::parts;
pub use starting::Start;

use crate::Engine;

/// Routes each command to the function of its name in a module.
macro_rules! route {
    ($($module:ident::$command:ident($input:ty) -> $output:ty;)*) => {
        impl Commands for Engine {
            $(async fn $command(&self, input: $input) -> Result<$output, ApiError> {
                $module::$command(self, input).await.map_err(|error| self.report(&error))
            })*
        }
    };
}

route! {
    projects::launch_folder(HostFolder) -> ();
    projects::pick_folder(()) -> Option<ProjectId>;
    projects::close_project(OfProject) -> ();
    overview::watch_overview(()) -> Updates<Overview>;
    projects::open_link(OpenLink) -> ();

    starting::start_thread(StartThread) -> ThreadId;
    messages::send_message(SendMessage) -> ();
    messages::resume_thread(OfThread) -> ();
    answers::answer_request(AnswerRequest) -> ();
    answers::proposed_text(OfRequest) -> Shown;
    queue::unqueue_message(OfQueuedMessage) -> ();
    queue::edit_queued(EditQueued) -> ();
    queue::move_queued(MoveQueued) -> ();
    aside::ask_aside(AskAside) -> Updates<Aside>;

    threads::list_threads(()) -> Vec<ThreadRow>;
    threads::stop_thread(OfThread) -> ();
    threads::older_items(OlderItems) -> ItemPage;
    threads::rename_thread(RenameThread) -> ();
    threads::archive_thread(ArchiveThread) -> ();
    threads::set_mode(SetMode) -> ();
    threads::set_model(SetModel) -> ();
    threads::set_effort(SetEffort) -> ();
    threads::reveal_thread(OfThread) -> ();
    threads::export_thread(ExportThread) -> bool;
    artifacts::read_artifact(ReadArtifact) -> ArtifactPage;
    watch_thread::watch_thread(OfThread) -> Updates<ThreadUpdate>;

    agents::start_agents(StartAgents) -> StartedAgents;
    agents::keep_attempt(OfThread) -> ();
    agents::list_agents(()) -> Board;
    agents::watch_agents(()) -> Updates<Board>;
    agents::agent_settings(OfAccess) -> AgentSettings;
    agents::set_max_runs(SetMaxRuns) -> ();
    agents::set_in_view(InView) -> ();
    agents::quit(()) -> ();

    worktrees::worktree_bases(OfProject) -> WorktreeBases;
    worktrees::fork_checkpoint(ForkCheckpoint) -> ThreadId;
    worktrees::set_worktree_setup(SetWorktreeSetup) -> ();
    worktrees::skip_setup(OfThread) -> ();
    worktrees::list_worktrees(()) -> Vec<WorktreeUse>;
    merges::find_conflicts(OfProject) -> ();
    merges::preview_merge(OfThread) -> MergePreview;
    merges::merge_thread(MergeThread) -> MergeId;
    merges::watch_merge(OfMerge) -> Updates<Merge>;
    merges::clear_merge(OfMerge) -> ();
    merges::send_back(OfMerge) -> ();
    merges::update_worktree(OfThread) -> WorktreeUpdate;
    merges::apply_thread(ApplyThread) -> Applied;

    search::search(Search) -> Vec<Hit>;
    paths::complete_path(CompletePath) -> Vec<PathMatch>;

    rules::access(OfAccess) -> Access;
    rules::add_rule(AddRule) -> ();
    rules::revoke_rule(RevokeRule) -> ();
    rules::trust_project(TrustProject) -> ();
    safety::protection(()) -> Protection;
    safety::set_safety(SetSafety) -> ();
    approvals::list_approvals(ListApprovals) -> ApprovalPage;
    folders::add_folder(OfThread) -> bool;
    folders::remove_folder(RemoveFolder) -> ();

    extensions::list_extensions(OfAccess) -> Vec<Extension>;
    extensions::watch_extensions(OfAccess) -> Updates<Vec<Extension>>;
    extensions::extension_detail(OfExtension) -> ExtensionDetail;
    extensions::switch_extension(SwitchExtension) -> ();
    extensions::trust_extension(TrustExtension) -> ();
    extensions::check_extension(OfExtension) -> ();
    extensions::remove_extension(OfExtension) -> ();
    extensions::sign_in(OfExtension) -> ();
    extensions::sign_out(OfExtension) -> ();
    extensions::list_slash_commands(OfProject) -> Vec<SlashCommand>;
    extensions::loaded_instructions(OfThread) -> Vec<LoadedInstructions>;
    import::add_extension(NewExtension) -> ();
    import::preview_import(()) -> Vec<Importable>;
    import::import_settings(ImportSettings) -> ();
    plugins::preview_plugin(PluginSource) -> Option<PluginPreview>;
    plugins::install_plugin(InstallPlugin) -> ();
    plugins::plugin_sources(()) -> PluginSources;
    plugins::add_marketplace(AddMarketplace) -> bool;
    plugins::remove_marketplace(Named) -> ();
    plugins::trust_publisher(TrustPublisher) -> ();
    plugins::revoke_publisher(Named) -> ();

    plans::plan_revision(OfRevision) -> Plan;
    plans::compare_plans(ComparePlans) -> Diff;
    plans::save_plan(SavePlan) -> u32;
    plans::export_plan(ExportPlan) -> bool;
    plans::ask_for_changes(AskForChanges) -> ();
    plans::apply_cards(OfCards) -> u32;
    plans::dismiss_cards(OfCards) -> ();
    plans::approve_plan(ApprovePlan) -> ();
    plans::withdraw_plan(OfThread) -> ();
    plans::clear_goal(OfThread) -> ();
    watch_plans::watch_plans(OfThread) -> Updates<Plans>;
    team::watch_team(OfThread) -> Updates<Team>;
    team::read_deliverable(OfDeliverable) -> Shown;
    findings::watch_findings(OfThread) -> Updates<Vec<Finding>>;
    findings::judge_finding(JudgeFinding) -> ();
    findings::fix_findings(FixFindings) -> ();
    memory::watch_memory(OfMemory) -> Updates<Memory>;
    memory::save_note(SaveNote) -> NoteId;
    memory::delete_note(OfNote) -> ();

    budgets::spending(OfSpending) -> Spending;
    budgets::set_budget(SetBudget) -> ();

    images::draft_images(DraftSlot) -> Vec<Attachment>;
    images::attach_image(AttachImage) -> Option<Attachment>;
    images::detach_image(DetachImage) -> ();
    images::load_image(OfImage) -> DataUrl;

    drafts::load_draft(DraftSlot) -> Shown;
    drafts::save_draft(SaveDraft) -> ();
    drafts::save_position(SavePosition) -> ();
    drafts::load_preferences(()) -> Preferences;
    drafts::save_preferences(Preferences) -> ();

    timeline::watch_timeline(Place) -> Updates<Timeline>;
    timeline::list_checkpoints(Place) -> Vec<Checkpoint>;
    timeline::save_checkpoint(SaveCheckpoint) -> CheckpointId;
    timeline::preview_rewind(RewindRequest) -> RewindPreview;
    timeline::rewind(Rewind) -> Rewound;
    timeline::fork_thread(ForkThread) -> ThreadId;
    timeline::storage(()) -> Storage;
    timeline::set_checkpoint_caps(SetCheckpointCaps) -> ();
    timeline::clean_checkpoints(CleanCheckpoints) -> ();

    checks::watch_receipts(OfWorkspace) -> Updates<Receipts>;
    checks::receipts(OfWorkspace) -> Receipts;
    checks::save_check(SaveCheck) -> ();
    checks::remove_check(OfCheck) -> ();

    review::watch_review(OfReview) -> Updates<Review>;
    review::file_diff(OfChangedFile) -> FileDiff;
    review::diff_lines(DiffLines) -> Vec<Shown>;
    review::act_on_review(ActOnReview) -> Option<CheckpointId>;
    review::set_viewed(SetViewed) -> ();
    review::add_comment(AddComment) -> ();
    review::edit_comment(EditComment) -> ();
    review::place_comments(OfChangedFile) -> Vec<CommentPlace>;
    review::send_comments(SendComments) -> ();

    commits::commit(Commit) -> CommitOutcome;
    commits::suggest_commit_message(SuggestCommitMessage) -> Shown;
    commits::cancel_commit(OfWorkspace) -> ();
    git::watch_git(OfWorkspace) -> Updates<GitState>;
    git::git_log(GitLog) -> CommitPage;
    git::preview_git(OfGitAction) -> GitPreview;
    git::run_git(RunGit) -> GitOutcome;
    git::read_conflict(OfFile) -> Conflict;
    git::resolve_conflict(ResolveConflict) -> ();

    files::list_folder(OfFile) -> Folder;
    files::read_file(OfFile) -> FileText;
    files::read_image(OfFile) -> Option<DiffImage>;
    files::save_file(SaveFile) -> Version;
    files::open_in_editor(OpenInEditor) -> ();

    checks::keep_verification(OfCheck) -> ();
    jobs::list_jobs(OfThread) -> Jobs;
    jobs::watch_jobs(OfThread) -> Updates<Jobs>;
    jobs::watch_job_output(OfJob) -> Updates<Shown>;
    jobs::stop_job(OfJob) -> ();
    jobs::stop_monitor(OfMonitor) -> ();
    preview::list_recipes(OfWorkspace) -> Vec<Recipe>;
    preview::watch_preview(OfThread) -> Updates<Preview>;
    preview::comment_on_element(CommentOnElement) -> ();
    preview::send_page_errors(OfThread) -> ();
    terminals::open_terminal(Place) -> TerminalId;
    terminals::close_terminal(OfTerminal) -> ();
    terminals::lend_terminal(LendTerminal) -> ();
    terminals::read_terminal(ReadTerminal) -> TerminalOutput;
    terminals::write_terminal(WriteTerminal) -> ();
    terminals::resize_terminal(ResizeTerminal) -> ();
    terminals::quote_terminal(QuoteTerminal) -> ();
    terminals::watch_terminals(()) -> Updates<Terminals>;

    remote::watch_remote(()) -> Updates<Remote>;
    remote::set_remote(SetRemote) -> ();
    remote::new_pairing_code(()) -> PairingCode;
    remote::revoke_device(OfDevice) -> ();
    remote::watch_events(OfEvents) -> Updates<EventPage>;
    schedules::watch_schedules(()) -> Updates<Schedules>;
    schedules::save_schedule(SaveSchedule) -> ScheduleId;
    schedules::pause_schedule(PauseSchedule) -> ();
    schedules::remove_schedule(OfSchedule) -> ();
    schedules::preview_schedule(PreviewSchedule) -> Vec<u64>;
    github::github_account(OfProject) -> GitHubAccount;
    github::paste_github_token(OfProject) -> ();
    github::forget_github_token(OfProject) -> ();
    github::list_issues(OfProject) -> Vec<IssueRow>;
    github::start_from_issue(StartFromIssue) -> ThreadId;
    github::preview_pull_request(OfThread) -> PullDraft;
    github::open_pull_request(OpenPullRequest) -> u32;
    github::pull_request(OfThread) -> Option<PullRequest>;
    github::send_from_github(SendFromGitHub) -> ();
    github::find_pull_request(FindPullRequest) -> ThreadId;
    health::diagnose(Diagnose) -> Vec<Probe>;
    health::export_support_bundle(()) -> bool;
    health::usage_report(OfUsage) -> UsageReport;

    providers::setup(()) -> Setup;
    providers::list_providers(()) -> Providers;
    providers::paste_key(OfProvider) -> ();
    providers::forget_key(OfProvider) -> ();
    providers::save_provider(SaveProvider) -> ();
    providers::remove_provider(OfProvider) -> ();
    providers::model_info(OfModel) -> ModelInfo;
    providers::save_model_facts(SaveModelFacts) -> ();
    providers::set_fallbacks(SetFallbacks) -> ();
    providers::pull_model(OfModel) -> Updates<PullProgress>;
    providers::test_model(OfModel) -> ConnectionTest;
    providers::set_default_model(OfModel) -> ();
}
