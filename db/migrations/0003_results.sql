-- Room on each page, so that an upload's updates touch no index.
ALTER TABLE tests SET (fillfactor = 70);
--> statement-breakpoint
-- Counts that read only an index need pages that vacuum has seen, and these tables mostly grow.
ALTER TABLE results SET (autovacuum_vacuum_insert_scale_factor = 0, autovacuum_vacuum_insert_threshold = 100000);
--> statement-breakpoint
-- With their counts in their keys' indexes, a ranking reads these two without opening a row.
ALTER TABLE failure_tallies DROP CONSTRAINT failure_tallies_key, ADD CONSTRAINT failure_tallies_key
  PRIMARY KEY (workspace_id, work_in_progress, span, bucket, test_id, cause_id, scope_id) INCLUDE (failures);
--> statement-breakpoint
ALTER TABLE flake_tallies DROP CONSTRAINT flake_tallies_key, ADD CONSTRAINT flake_tallies_key
  PRIMARY KEY (workspace_id, span, bucket, test_id, scope_id, work_in_progress) INCLUDE (retries, flips);
--> statement-breakpoint
-- A row as lib/insights/result-row.ts makes it.
CREATE TYPE new_result AS (
  test_id bigint, scope_id bigint, coarse_id bigint, source text, suite text, browser text, workflow_id uuid,
  case_id integer, class_name text, name text, parameters text, owner text, cause_id bigint, code text, pattern text,
  ran_at timestamptz, version bigint, duration_ms real, work_in_progress boolean, retried boolean, read_store boolean,
  called text[], outcome text, message text, commit text, branch text, revision integer, case_version integer,
  run_id uuid, upload_id uuid, plan_execution_id integer, actor text
);
--> statement-breakpoint
-- What the tallies need of a result. One with no outcome stands for an old result that gained or lost its flip.
CREATE TYPE counted_result AS (
  test_id bigint, scope_id bigint, ran_at timestamptz, version bigint, cause_id bigint, duration_ms real,
  work_in_progress boolean, retries integer, flips integer, outcome text
);
--> statement-breakpoint
CREATE VIEW tally_spans (span) AS VALUES (900), (86400), (2764800);
--> statement-breakpoint
CREATE FUNCTION bucket_of(span integer, at timestamptz) RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN date_bin(make_interval(secs => span), at, timestamptz '1970-01-01Z');
--> statement-breakpoint
-- Apart, so that it can forbid index scans: on a young table the planner would read a whole index to find these rows.
CREATE FUNCTION toggle_flips(places tid[]) RETURNS counted_result[] LANGUAGE plpgsql SET enable_indexscan = off AS $$
DECLARE changed counted_result[];
BEGIN
  WITH marked AS (
    UPDATE results SET flipped = NOT flipped WHERE ctid = ANY (places)
    RETURNING (test_id, scope_id, ran_at, NULL, NULL, NULL, work_in_progress, 0,
      CASE WHEN flipped THEN 1 ELSE -1 END, NULL)::counted_result AS change
  )
  SELECT array_agg(change) INTO changed FROM marked;
  RETURN changed;
END $$;
--> statement-breakpoint
-- Marks each result that went the other way from the one before it on its version. Returns the marks that changed.
CREATE FUNCTION mark_flips(added counted_result[]) RETURNS counted_result[] LANGUAGE plpgsql AS $$
DECLARE places tid[];
BEGIN
  WITH touched AS (
    SELECT test_id, version, min(ran_at) AS since FROM unnest(added)
    WHERE version IS NOT NULL AND outcome IN ('passed', 'failed', 'errored') GROUP BY 1, 2
  ), judged AS MATERIALIZED (
    SELECT walk.* FROM touched t,
    LATERAL (
      SELECT true AS found FROM results r
      WHERE r.version = t.version AND r.test_id = t.test_id AND r.outcome IN ('failed', 'errored') LIMIT 1
    ) AS has_failed,
    -- Worked out apart: under row-level security, a comparison with an expression cannot bound an index scan.
    LATERAL (
      SELECT coalesce((
        SELECT b.ran_at FROM results b
        WHERE b.test_id = t.test_id AND b.version = t.version AND b.ran_at < t.since
          AND b.outcome IN ('passed', 'failed', 'errored')
        ORDER BY b.ran_at DESC LIMIT 1), t.since) AS ran_at
      WHERE has_failed.found OFFSET 0
    ) AS earlier,
    LATERAL (
      SELECT r.ctid AS place, r.ran_at >= t.since AS due, r.flipped AS was, NOT r.retried AND coalesce(
        (r.outcome = 'passed') <> lag(r.outcome = 'passed') OVER (ORDER BY r.ran_at, r.id), false) AS flipped
      FROM results r
      WHERE r.test_id = t.test_id AND r.version = t.version AND r.outcome IN ('passed', 'failed', 'errored')
        AND r.ran_at >= earlier.ran_at
    ) AS walk
    WHERE walk.due AND walk.was <> walk.flipped
  )
  SELECT array_agg(place) INTO places FROM judged;
  IF places IS NULL THEN RETURN NULL; END IF;
  RETURN toggle_flips(places);
END $$;
--> statement-breakpoint
-- A moment at which a test both passed and failed counts as failing, so the order of arrival never matters.
CREATE VIEW clean_passes WITH (security_invoker) AS
  SELECT test_id, work_in_progress, ran_at FROM results r
  WHERE outcome = 'passed' AND NOT EXISTS (
    SELECT FROM results f WHERE f.test_id = r.test_id AND f.ran_at = r.ran_at
      AND f.work_in_progress = r.work_in_progress AND f.outcome IN ('failed', 'errored') OFFSET 0);
--> statement-breakpoint
-- Only a failure outside a spell or a pass inside one changes anything, and only as far as the passes around it.
CREATE FUNCTION redraw_spells(added counted_result[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE stretches failing_spells[];
BEGIN
  SELECT array_agg((current_workspace(), t.test_id,
    coalesce((SELECT ran_at FROM clean_passes p WHERE p.test_id = t.test_id AND p.work_in_progress = t.work_in_progress
      AND ran_at < t.earliest ORDER BY ran_at DESC LIMIT 1), '-infinity'),
    coalesce((SELECT ran_at FROM clean_passes p WHERE p.test_id = t.test_id AND p.work_in_progress = t.work_in_progress
      AND ran_at > t.latest ORDER BY ran_at LIMIT 1), 'infinity'),
    t.work_in_progress, NULL)::failing_spells) INTO stretches
  FROM (
    SELECT test_id, work_in_progress, min(ran_at) AS earliest, max(ran_at) AS latest FROM unnest(added) a
    WHERE outcome IN ('passed', 'failed', 'errored') AND (outcome = 'passed') = coalesce((
      SELECT s.ended_at > a.ran_at FROM failing_spells s
      WHERE s.test_id = a.test_id AND s.work_in_progress = a.work_in_progress AND s.began_at <= a.ran_at
      ORDER BY s.began_at DESC LIMIT 1), false)
    GROUP BY 1, 2
  ) t;
  IF stretches IS NULL THEN RETURN; END IF;

  DELETE FROM failing_spells WHERE ctid = ANY (ARRAY(
    SELECT place FROM unnest(stretches) t, LATERAL (
      SELECT s.ctid AS place FROM failing_spells s
      WHERE s.test_id = t.test_id AND s.work_in_progress = t.work_in_progress
        AND s.began_at BETWEEN t.began_at AND t.ended_at OFFSET 0) AS old));

  INSERT INTO failing_spells (workspace_id, test_id, work_in_progress, began_at, ended_at)
  SELECT t.workspace_id, t.test_id, t.work_in_progress, turn.ran_at, turn.next_at FROM unnest(stretches) t, LATERAL (
    SELECT ran_at, failing, lead(ran_at, 1, 'infinity') OVER (ORDER BY ran_at) AS next_at FROM (
      SELECT ran_at, bool_or(outcome <> 'passed') AS failing,
        lag(bool_or(outcome <> 'passed'), 1, false) OVER (ORDER BY ran_at) AS was_failing
      FROM results r
      WHERE r.test_id = t.test_id AND r.work_in_progress = t.work_in_progress
        AND r.ran_at BETWEEN t.began_at AND t.ended_at AND outcome IN ('passed', 'failed', 'errored')
      GROUP BY ran_at
    ) AS moment WHERE failing <> was_failing
  ) AS turn WHERE turn.failing;
END $$;
--> statement-breakpoint
CREATE FUNCTION tally_results(changes counted_result[]) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
  WITH quarters AS MATERIALIZED (
    SELECT bucket_of(900, ran_at) AS at, scope_id, work_in_progress,
      (SELECT coarse_id FROM result_scopes s WHERE s.id = scope_id),
      count(*) FILTER (WHERE outcome = 'passed') AS passed, count(*) FILTER (WHERE outcome = 'failed') AS failed,
      count(*) FILTER (WHERE outcome = 'errored') AS errored, count(*) FILTER (WHERE outcome = 'incomplete') AS incomplete,
      count(*) FILTER (WHERE outcome = 'skipped') AS skipped, count(*) FILTER (WHERE outcome = 'notAsserted') AS not_asserted,
      sum(retries + flips) AS flaky,
      -- Ten decimal digits for each bin: see lib/insights/durations.ts.
      coalesce(sum(('1e' || 10 * least(ceil(4 * ln(greatest(duration_ms, 0.5) * 2) / ln(2::float8)), 110)::int)::numeric)
        FILTER (WHERE duration_ms IS NOT NULL AND outcome <> 'skipped'), 0) AS durations
    FROM unnest(changes) GROUP BY 1, 2, 3
  )
  INSERT INTO outcome_tallies AS old (workspace_id, coarse, span, bucket, scope_id, work_in_progress,
    passed, failed, errored, incomplete, skipped, not_asserted, flaky, durations)
  SELECT current_workspace(), coarse, span, bucket_of(span, at), CASE WHEN coarse THEN coarse_id ELSE scope_id END,
    work_in_progress, sum(passed), sum(failed), sum(errored), sum(incomplete), sum(skipped), sum(not_asserted),
    sum(flaky), sum(durations)
  FROM quarters, tally_spans, (VALUES (false), (true)) AS grain (coarse) GROUP BY 2, 3, 4, 5, 6 ORDER BY 2, 3, 4
  ON CONFLICT ON CONSTRAINT outcome_tallies_key DO UPDATE SET passed = old.passed + excluded.passed,
    failed = old.failed + excluded.failed, errored = old.errored + excluded.errored,
    incomplete = old.incomplete + excluded.incomplete, skipped = old.skipped + excluded.skipped,
    not_asserted = old.not_asserted + excluded.not_asserted, flaky = old.flaky + excluded.flaky,
    durations = old.durations + excluded.durations;

  INSERT INTO failure_tallies AS old (workspace_id, work_in_progress, span, bucket, test_id, cause_id, scope_id, failures)
  SELECT current_workspace(), work_in_progress, span, bucket_of(span, ran_at), test_id, cause_id, scope_id, count(*)
  FROM (SELECT * FROM unnest(changes) WHERE cause_id IS NOT NULL OFFSET 0) AS failed
    CROSS JOIN LATERAL (SELECT span FROM tally_spans WHERE ran_at IS NOT NULL OFFSET 0) AS spans
  GROUP BY 2, 3, 4, 5, 6, 7 ORDER BY 2, 3, 4, 5
  ON CONFLICT ON CONSTRAINT failure_tallies_key DO UPDATE SET failures = old.failures + excluded.failures;

  INSERT INTO flake_tallies AS old (workspace_id, span, bucket, test_id, scope_id, work_in_progress, retries, flips)
  SELECT current_workspace(), span, bucket_of(span, ran_at), test_id, scope_id, work_in_progress, sum(retries), sum(flips)
  FROM (SELECT * FROM unnest(changes) WHERE retries <> 0 OR flips <> 0 OFFSET 0) AS flaked
    CROSS JOIN LATERAL (SELECT span FROM tally_spans WHERE ran_at IS NOT NULL OFFSET 0) AS spans
  GROUP BY 2, 3, 4, 5, 6 ORDER BY 2, 3, 4
  ON CONFLICT ON CONSTRAINT flake_tallies_key DO UPDATE
  SET retries = old.retries + excluded.retries, flips = old.flips + excluded.flips;
END $$;
--> statement-breakpoint
-- The one way in for results. Every step is a probe of an index for each new row, which suits one row and 100,000
-- alike, so the plans are made once and never depend on statistics that an upload has just outgrown.
CREATE FUNCTION record_results(incoming new_result[]) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
SET work_mem = '64MB' AS $$
DECLARE added counted_result[];
BEGIN
  IF cardinality(incoming) = 0 THEN RETURN; END IF;
  -- Writers of one source take turns, in one order. A case is one test whichever source ran it, so cases do too.
  PERFORM pg_advisory_xact_lock(hashtextextended('results ' || current_workspace() || turn, 0)) FROM (
    SELECT DISTINCT unnest(ARRAY[source, CASE WHEN of_case THEN '' ELSE source END]) AS turn
    FROM (SELECT DISTINCT source, case_id IS NOT NULL AS of_case FROM unnest(incoming)) AS sources ORDER BY 1
  ) AS turns;

  INSERT INTO result_scopes AS old (workspace_id, id, coarse_id, source, suite, browser, workflow_id)
  SELECT DISTINCT ON (scope_id) current_workspace(), scope_id, coarse_id, source, suite, browser, workflow_id
  FROM (SELECT DISTINCT scope_id, coarse_id, source, suite, browser, workflow_id FROM unnest(incoming)) AS scopes
  ON CONFLICT (workspace_id, id) DO UPDATE SET suite = excluded.suite WHERE old.suite <> excluded.suite;

  INSERT INTO failure_causes (workspace_id, id, code, pattern)
  SELECT DISTINCT ON (cause_id) current_workspace(), cause_id, code, pattern
  FROM unnest(incoming) WHERE cause_id IS NOT NULL ORDER BY cause_id ON CONFLICT DO NOTHING;

  INSERT INTO tests AS old (workspace_id, id, scope_id, case_id, class_name, name, parameters, reported_owner,
    first_ran_at, last_ran_at, first_in_progress_at, last_in_progress_at)
  SELECT DISTINCT ON (test_id) current_workspace(), test_id, scope_id, case_id, class_name, name, parameters, owner,
    min(ran_at) FILTER (WHERE outcome <> 'skipped' AND NOT work_in_progress) OVER test,
    max(ran_at) FILTER (WHERE outcome <> 'skipped' AND NOT work_in_progress) OVER test,
    min(ran_at) FILTER (WHERE outcome <> 'skipped' AND work_in_progress) OVER test,
    max(ran_at) FILTER (WHERE outcome <> 'skipped' AND work_in_progress) OVER test
  FROM unnest(incoming)
  WINDOW test AS (PARTITION BY test_id ORDER BY ran_at DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
  ORDER BY test_id, ran_at DESC
  ON CONFLICT (workspace_id, id) DO UPDATE SET
    -- A late report does not bring back an old name or owner.
    (scope_id, name, reported_owner) = (
      SELECT CASE WHEN late THEN old.scope_id ELSE excluded.scope_id END, CASE WHEN late THEN old.name ELSE excluded.name END,
        coalesce(CASE WHEN late THEN old.reported_owner END, excluded.reported_owner, old.reported_owner)
      FROM (SELECT greatest(excluded.last_ran_at, excluded.last_in_progress_at)
        < greatest(old.last_ran_at, old.last_in_progress_at) AS late) AS report),
    first_ran_at = least(old.first_ran_at, excluded.first_ran_at),
    last_ran_at = greatest(old.last_ran_at, excluded.last_ran_at),
    first_in_progress_at = least(old.first_in_progress_at, excluded.first_in_progress_at),
    last_in_progress_at = greatest(old.last_in_progress_at, excluded.last_in_progress_at);

  WITH stored AS (
    INSERT INTO results (workspace_id, test_id, scope_id, ran_at, version, cause_id, duration_ms, work_in_progress,
      retried, read_store, called, outcome, message, commit, branch, revision, case_version, run_id, upload_id,
      plan_execution_id, actor)
    SELECT current_workspace(), test_id, scope_id, ran_at, version, cause_id, duration_ms, work_in_progress,
      retried, read_store, called, outcome, message, commit, branch, revision, case_version, run_id, upload_id,
      plan_execution_id, actor
    FROM unnest(incoming)
    RETURNING (test_id, scope_id, ran_at, version, cause_id, duration_ms, work_in_progress, retried::int, 0,
      outcome)::counted_result AS result
  )
  SELECT array_agg(result) INTO added FROM stored;

  PERFORM redraw_spells(added);
  PERFORM tally_results(added || mark_flips(added));
END $$;
--> statement-breakpoint
CREATE FUNCTION drop_results() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  DELETE FROM results WHERE scope_id = ANY (ARRAY(SELECT id FROM result_scopes WHERE workspace_id = OLD.id));
  DELETE FROM tests WHERE workspace_id = OLD.id;
  DELETE FROM outcome_tallies WHERE workspace_id = OLD.id;
  DELETE FROM failure_tallies WHERE workspace_id = OLD.id;
  DELETE FROM flake_tallies WHERE workspace_id = OLD.id;
  DELETE FROM failing_spells WHERE workspace_id = OLD.id;
  RETURN OLD;
END $$;
--> statement-breakpoint
CREATE TRIGGER drop_results BEFORE DELETE ON workspaces FOR EACH ROW EXECUTE FUNCTION drop_results();
--> statement-breakpoint
CREATE FUNCTION tally_usage() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  INSERT INTO usage_tallies AS tally (workspace_id, bucket, connection_id, step_credits, ai_tokens)
  VALUES (NEW.workspace_id, bucket_of(900, now()), NEW.connection_id,
    NEW.step_credits - coalesce(OLD.step_credits, 0), NEW.ai_tokens - coalesce(OLD.ai_tokens, 0))
  ON CONFLICT (workspace_id, bucket, connection_id) DO UPDATE
  SET step_credits = tally.step_credits + excluded.step_credits, ai_tokens = tally.ai_tokens + excluded.ai_tokens;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER tally AFTER INSERT OR UPDATE ON usage FOR EACH ROW EXECUTE FUNCTION tally_usage();
