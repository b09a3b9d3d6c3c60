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
--> statement-breakpoint
CREATE FUNCTION has_credit(this_month date, allowance integer) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
  RETURN (SELECT coalesce(sum(step_credits), 0) FROM usage
          WHERE workspace_id = current_workspace() AND month = this_month) < allowance;
END $$;
--> statement-breakpoint
-- False where none is left. Spenders take turns, so that racing runs cannot share the last. A negative amount gives back.
CREATE FUNCTION spend_credits(spender uuid, this_month date, amount integer, allowance integer) RETURNS boolean
LANGUAGE plpgsql AS $$ BEGIN
  IF amount > 0 THEN
    PERFORM pg_advisory_xact_lock(hashtextextended('usage ' || current_workspace(), 0));
    IF NOT has_credit(this_month, allowance) THEN RETURN false; END IF;
  END IF;
  INSERT INTO usage (workspace_id, month, connection_id, step_credits) VALUES (current_workspace(), this_month, spender, amount)
  ON CONFLICT (workspace_id, month, connection_id) DO UPDATE SET step_credits = usage.step_credits + amount;
  RETURN true;
END $$;
--> statement-breakpoint
-- Proves the lease until the commit. Before an effect, it also fails on a run that was stopped, with the reason.
CREATE FUNCTION hold_run(run uuid, lease uuid, before_effect boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE reason text;
BEGIN
  SELECT stop_reason INTO reason FROM runs
  WHERE workspace_id = current_workspace() AND id = run AND lease_id = lease FOR NO KEY UPDATE;
  IF NOT FOUND THEN RAISE EXCEPTION 'The run was taken over.' USING ERRCODE = 'object_in_use'; END IF;
  IF before_effect AND reason IS NOT NULL THEN RAISE EXCEPTION USING MESSAGE = reason, ERRCODE = 'GR004'; END IF;
END $$;
--> statement-breakpoint
-- Takes the run's whole cost so far and charges the difference, so a repeat after a lost answer charges nothing twice.
CREATE FUNCTION charge_run(run uuid, total integer, has_read_store boolean, this_month date, allowance integer) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE was record;
BEGIN
  SELECT credits, read_store, connection_id INTO was FROM runs WHERE workspace_id = current_workspace() AND id = run;
  IF total = was.credits AND has_read_store <= was.read_store THEN RETURN; END IF;
  UPDATE runs SET credits = total, read_store = read_store OR has_read_store WHERE workspace_id = current_workspace() AND id = run;
  IF total = was.credits OR was.connection_id IS NULL THEN RETURN; END IF;
  IF NOT spend_credits(was.connection_id, this_month, total - was.credits, allowance) THEN
    RAISE EXCEPTION 'No step credit is left.' USING ERRCODE = 'GR003';
  END IF;
END $$;
