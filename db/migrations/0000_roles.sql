-- Roles belong to the whole server, so another database may have made this one already.
DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'greenroom_app') THEN CREATE ROLE greenroom_app NOLOGIN; END IF;
EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
END $$;
--> statement-breakpoint
DO $$ BEGIN
  PERFORM set_config('role', 'greenroom_app', true);
  RESET ROLE;
EXCEPTION WHEN insufficient_privilege THEN GRANT greenroom_app TO CURRENT_USER;
END $$;
--> statement-breakpoint
GRANT USAGE ON SCHEMA public TO greenroom_app;
--> statement-breakpoint
-- Every table has row-level security, so this grants only what a table's policies allow.
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO greenroom_app;
--> statement-breakpoint
CREATE FUNCTION current_workspace() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
  RETURN nullif(current_setting('greenroom.workspace', true), '')::uuid;
--> statement-breakpoint
-- A table's owner and a superuser pass over row-level security, so each transaction takes the plain role.
CREATE FUNCTION enter_workspace(workspace uuid, durable boolean) RETURNS text LANGUAGE sql
  RETURN set_config('greenroom.workspace', workspace::text, true) || set_config('role', 'greenroom_app', true)
    || CASE WHEN durable THEN '' ELSE set_config('synchronous_commit', 'off', true) END;
