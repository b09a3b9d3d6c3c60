import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";

export function StopAll({ stopped }: { stopped: boolean }) {
  return (
    <div className="flex items-center justify-between gap-6 p-4">
      <div>
        <p className="flex items-center gap-2 font-medium">
          Runs from connections <Badge tone={stopped ? "bad" : "good"}>{stopped ? "Stopped" : "Allowed"}</Badge>
        </p>
        <p className="mt-0.5 text-muted">
          {stopped
            ? "No connection can start a run, not even a preview."
            : "In an emergency, cancel them all and refuse new ones."}
        </p>
      </div>
      {stopped ? (
        <Confirm
          name="resume_runs"
          input={{}}
          trigger={<Button variant="primary">Resume</Button>}
          title="Let connections run again?"
          description="The runs that were cancelled stay cancelled."
          confirm="Resume runs"
          success="Connections can run again"
        />
      ) : (
        <Confirm
          name="stop_all_runs"
          input={{}}
          trigger={<Button>Stop all</Button>}
          title="Stop all runs?"
          description="Every run that a connection started is cancelled, even one that waits for a person. New ones, previews too, are refused until an admin resumes."
          confirm="Stop all runs"
          success="All runs are stopped"
          danger
        />
      )}
    </div>
  );
}
