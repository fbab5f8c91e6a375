//! Keeps a running job's record true, from its start until its last process has gone.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use treadle_api::{Confinement, ErrorCode};
use treadle_store::List;

use super::{JobBody, Program, Station, spelled_end};
use crate::secrets::masked_json;
use crate::{Error, Result, lock};

const MAX_JOBS: usize = 16;
const MAX_SERVED: usize = 8;
/// Nothing tells of a new port, so a job is looked at: soon after it has printed something, and ever less often.
const FIRST_LOOK: Duration = Duration::from_millis(150);
const SLOWEST_LOOK: Duration = Duration::from_secs(4);
const STARTING: Duration = Duration::from_secs(10);
const MAX_REFUSED: usize = 20;

pub struct Job {
    pub number: u32,
    pub program: Program,
    body: Mutex<JobBody>,
}

impl Job {
    pub fn body(&self) -> JobBody {
        lock(&self.body).clone()
    }

    /// Its end is recorded by the time this returns.
    pub async fn stop(&self) {
        self.program.process.stop().await;
        self.program.tape.wait(0, None).await;
    }
}

impl Station {
    pub fn check_room_for_job(&self) -> Result<()> {
        match lock(&self.jobs).running.len() < MAX_JOBS {
            true => Ok(()),
            false => Err(Error::invalid(format!("{MAX_JOBS} jobs are running already. Stop one first."))),
        }
    }

    pub async fn adopt(self: &Arc<Self>, program: Program, body: JobBody) -> Result<Arc<Job>> {
        let store = &self.engine.store;
        let job = loop {
            {
                let mut jobs = lock(&self.jobs);
                if let Some(proof) =
                    jobs.proof.take().map_or_else(|| self.engine.try_jobs_lock(&self.thread), |it| Ok(Some(it)))?
                {
                    let number = store.add_job(&self.thread, &masked_json(&self.engine.masker, &body)?);
                    jobs.proof = Some(proof).filter(|_| number.is_ok() || !jobs.running.is_empty());
                    let job = Arc::new(Job { number: number?, program, body: Mutex::new(body) });
                    jobs.running.insert(job.number, job.clone());
                    break job;
                }
            }
            // Another host holds the lock for a moment when it looks whether this one lives.
            if store.thread(&self.thread)?.jobs > 0 {
                return Err(Error::new(ErrorCode::Busy, "Another process hosts this thread's jobs."));
            }
            tokio::time::sleep(FIRST_LOOK).await;
        };
        let followed = job.clone();
        self.spawn(|station, quit| async move { station.follow(&followed, quit).await });
        Ok(job)
    }

    async fn follow(&self, job: &Job, quit: CancellationToken) {
        let look = async {
            let (began, mut pause, mut output) = (std::time::Instant::now(), FIRST_LOOK, job.program.tape.follow());
            loop {
                tokio::time::sleep(FIRST_LOOK).await;
                self.look_at(job).await;
                // A server that logs each request, or a long build, is not looked at for each line.
                let is_settled = !lock(&job.body).ports.is_empty() || began.elapsed() > STARTING;
                let woken = tokio::time::timeout(pause, output.changed()).await.is_ok();
                tokio::time::sleep(if woken && is_settled { SLOWEST_LOOK / 4 } else { Duration::ZERO }).await;
                pause = if woken { FIRST_LOOK } else { SLOWEST_LOOK.min(pause * 2) };
            }
        };
        tokio::select! {
            _ = job.program.process.ended() => {}
            () = quit.cancelled() => {}
            () = look => {}
        }
        let end = job.program.finish().await;
        if let Err(error) = self.record_end(job, end.clone()) {
            tracing::warn!(%error, "a job's end could not be recorded");
        }
        if self.run().is_none() {
            self.sandboxes.lock().await.end_unused().await;
        }
        job.program.tape.close(end);
    }

    fn record_end(&self, job: &Job, end: Option<treadle_api::CommandEnd>) -> Result<()> {
        let mut jobs = lock(&self.jobs);
        jobs.running.remove(&job.number);
        let _proof = if jobs.running.is_empty() { jobs.proof.take() } else { None };
        let (reel, news) = (job.program.tape.reel(), spelled_end(end.as_ref()));
        let body = JobBody { ports: Vec::new(), end, length: reel.length(), ..job.body() };
        self.engine.note_job(&self.thread, job.number, Some(&news))?;
        let body = masked_json(&self.engine.masker, &body)?;
        Ok(self.engine.store.update_job(&self.thread, job.number, &body, Some(reel.kept()))?)
    }

    /// Brings the job's ports up to date.
    pub async fn look_at(&self, job: &Job) {
        let ports = job.program.ports().await;
        if let Err(error) = self.record_ports(job, ports) {
            tracing::warn!(%error, "a job's ports could not be recorded");
        }
    }

    fn record_ports(&self, job: &Job, ports: Vec<u16>) -> Result<()> {
        let (jobs, store) = (lock(&self.jobs), &self.engine.store);
        let mut body = lock(&job.body);
        if body.ports == ports || !jobs.running.contains_key(&job.number) {
            return Ok(());
        }
        if body.is_launch && body.served.is_empty() {
            let project = store.thread(&self.thread)?.project;
            let command = self.engine.masker.mask(&body.command).as_bytes().into();
            store.edit_list(List::Recipe(&project), &[(Vec::new(), Some(command))])?;
        }
        let earlier = body.served.iter().filter(|port| !ports.contains(port));
        (body.served, body.ports) = (ports.iter().chain(earlier).copied().take(MAX_SERVED).collect(), ports.clone());
        Ok(store.update_job(&self.thread, job.number, &masked_json(&self.engine.masker, &*body)?, None)?)
    }

    /// Says once, in the output of each job that may have asked, that a host was refused.
    pub fn tell_jobs_of_refusal(&self, host: &str, refusal: &str) {
        let mut refused = lock(&self.refused);
        if refused.len() < MAX_REFUSED && refused.insert(host.into()) {
            let remark = self.engine.masker.mask(&format!("{host} {refusal}")).into_owned();
            let sandboxed = self.jobs().into_iter().filter(|job| job.body().confinement != Confinement::Unsandboxed);
            sandboxed.for_each(|job| job.program.tape.remark(&remark));
        }
    }

    /// To the newest job that listens on the port. None if none does.
    pub async fn connect(&self, port: u16) -> Option<io::Result<TcpStream>> {
        for job in self.jobs() {
            if let Some(Ok(stream)) = job.program.connect(port).await {
                return Some(Ok(stream));
            }
        }
        for job in self.jobs() {
            self.look_at(&job).await;
            if let Some(connected) = job.program.connect(port).await {
                return Some(connected);
            }
        }
        None
    }
}
