ALTER TABLE request_windows SET UNLOGGED;
--> statement-breakpoint
REVOKE UPDATE, DELETE ON activity FROM greenroom_app;
--> statement-breakpoint
-- Binds the owner too. Entries go only with their workspace.
CREATE FUNCTION keep_activity() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF TG_OP = 'DELETE' THEN
    IF NOT EXISTS (SELECT FROM workspaces WHERE id = OLD.workspace_id) THEN RETURN OLD; END IF;
  END IF;
  RAISE EXCEPTION 'The activity log is append-only.' USING ERRCODE = 'insufficient_privilege';
END $$;
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON activity FOR EACH ROW EXECUTE FUNCTION keep_activity();
--> statement-breakpoint
CREATE TRIGGER no_truncate BEFORE TRUNCATE ON activity EXECUTE FUNCTION keep_activity();
--> statement-breakpoint
-- The slots that connections hold: their runs, and their plans' cases that are not runs. A plain index scan marks
-- the entries of finished ones dead as it passes them, which keeps the count quick between vacuums.
CREATE FUNCTION runs_in_flight() RETURNS integer LANGUAGE plpgsql STABLE
SET enable_bitmapscan = off SET enable_seqscan = off AS $$ BEGIN
  RETURN (SELECT count(*) FROM runs
          WHERE workspace_id = current_workspace() AND status = 'running' AND connection_id IS NOT NULL)
       + (SELECT count(*) FROM plan_results result
          WHERE workspace_id = current_workspace() AND status = 'running' AND type <> 'WORKFLOW'
            AND (SELECT connection_id IS NOT NULL FROM plan_executions
                 WHERE workspace_id = result.workspace_id AND id = result.execution_id));
END $$;
--> statement-breakpoint
-- Called once the new run is inserted. Admissions take turns, so racing servers cannot pass the limit together.
CREATE FUNCTION claim_run_slot(slots integer) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('slots ' || current_workspace(), 0));
  IF runs_in_flight() > slots THEN
    RAISE EXCEPTION 'No run slot is free.' USING ERRCODE = 'configuration_limit_exceeded';
  END IF;
END $$;
--> statement-breakpoint
-- lz4 packs traces several times faster than the default, but not every build of PostgreSQL has it.
DO $$ BEGIN
  ALTER TABLE runs ALTER trace SET COMPRESSION lz4, ALTER start SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION raise_workflows_version() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  UPDATE workspaces SET workflows_version = workflows_version + 1 WHERE id = OLD.workspace_id;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER raise_version AFTER UPDATE OR DELETE ON workflows FOR EACH ROW EXECUTE FUNCTION raise_workflows_version();
--> statement-breakpoint
-- Commits with the runs that it counts, so that a case starts once whichever servers hold its batch in turn.
CREATE FUNCTION advance_batch(batch uuid, lease uuid, next_position integer, seconds integer) RETURNS void
LANGUAGE plpgsql AS $$ BEGIN
  UPDATE case_batches SET position = next_position, lease_until = now() + make_interval(secs => seconds)
  WHERE workspace_id = current_workspace() AND id = batch AND lease_id = lease;
  IF NOT FOUND THEN RAISE EXCEPTION 'The batch was stopped or taken over.' USING ERRCODE = 'object_in_use'; END IF;
END $$;
