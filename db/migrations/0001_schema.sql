CREATE TABLE "identities" (
	"issuer" text NOT NULL,
	"subject" text NOT NULL,
	"user_id" uuid NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "identities_issuer_subject_pk" PRIMARY KEY("issuer","subject"),
	CONSTRAINT "identities_userId_issuer_unique" UNIQUE("user_id","issuer")
);
--> statement-breakpoint
ALTER TABLE "identities" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "invitations" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"email" text NOT NULL,
	"role" text NOT NULL,
	"hash" text NOT NULL,
	"mailed_hash" text,
	"inviter_id" uuid NOT NULL,
	"connection_id" uuid,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invitations_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "invitations_hash_unique" UNIQUE("hash"),
	CONSTRAINT "invitations_mailedHash_unique" UNIQUE("mailed_hash"),
	CONSTRAINT "invitations_email_workspaceId_unique" UNIQUE("email","workspace_id")
);
--> statement-breakpoint
ALTER TABLE "invitations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "password_resets" (
	"hash" text PRIMARY KEY NOT NULL,
	"user_id" uuid NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "password_resets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "activity" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL,
	"action" text NOT NULL,
	"outcome" text NOT NULL,
	"count" integer NOT NULL,
	"user_id" uuid NOT NULL,
	"connection_id" uuid,
	"actor" text NOT NULL,
	"door" text NOT NULL,
	"address" text,
	"tool" text,
	"summary" text NOT NULL,
	"target" text,
	"before" text,
	"after" text,
	"error" text,
	CONSTRAINT "activity_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "activity" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "evidence" (
	"workspace_id" uuid NOT NULL,
	"result_id" integer NOT NULL,
	"attempt" integer NOT NULL,
	"console" text NOT NULL,
	"network" text NOT NULL,
	"why_no_trace" text,
	CONSTRAINT "evidence_workspace_id_result_id_attempt_pk" PRIMARY KEY("workspace_id","result_id","attempt")
);
--> statement-breakpoint
ALTER TABLE "evidence" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "evidence_files" (
	"workspace_id" uuid NOT NULL,
	"result_id" integer NOT NULL,
	"attempt" integer NOT NULL,
	"name" text NOT NULL,
	"step_number" integer,
	"content" "bytea" NOT NULL,
	CONSTRAINT "evidence_files_workspace_id_result_id_name_pk" PRIMARY KEY("workspace_id","result_id","name")
);
--> statement-breakpoint
ALTER TABLE "evidence_files" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "resolved_steps" (
	"workspace_id" uuid NOT NULL,
	"case_id" integer NOT NULL,
	"fingerprint" text NOT NULL,
	"step" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "resolved_steps_workspace_id_case_id_fingerprint_pk" PRIMARY KEY("workspace_id","case_id","fingerprint")
);
--> statement-breakpoint
ALTER TABLE "resolved_steps" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "test_notes" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"text" text NOT NULL,
	"updated_by" text NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "test_notes_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "test_notes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "case_results" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"outcome" text NOT NULL,
	"work_in_progress" boolean NOT NULL,
	"ran_at" timestamp with time zone NOT NULL,
	"duration_ms" double precision,
	"cause" text,
	"message" text,
	"user_id" uuid NOT NULL,
	"connection_id" uuid,
	"actor" text NOT NULL,
	"batch_id" uuid,
	"case_id" integer,
	"case_version" integer,
	"workflow_id" uuid,
	"revision" integer,
	"called" text[],
	"read_store" boolean DEFAULT false NOT NULL,
	"mismatch_count" integer DEFAULT 0 NOT NULL,
	"mismatches" text,
	"reach" text,
	CONSTRAINT "case_results_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "case_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "case_batches" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"idempotency_key" text NOT NULL,
	"fingerprint" text NOT NULL,
	"user_id" uuid NOT NULL,
	"connection_id" uuid,
	"actor" text NOT NULL,
	"door" text NOT NULL,
	"address" text,
	"workflow_ids" uuid[] NOT NULL,
	"items" text NOT NULL,
	"position" integer NOT NULL,
	"lease_id" uuid,
	"lease_until" timestamp with time zone,
	"stopped" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "case_batches_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "case_batches" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "publications" (
	"workspace_id" uuid NOT NULL,
	"workflow_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"revision" integer NOT NULL,
	"verdict" text NOT NULL,
	"override_reason" text,
	"actor" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"ended_at" timestamp with time zone,
	CONSTRAINT "publications_workspace_id_workflow_id_id_pk" PRIMARY KEY("workspace_id","workflow_id","id")
);
--> statement-breakpoint
ALTER TABLE "publications" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "test_cases" (
	"workspace_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"type" text NOT NULL,
	"workflow_id" uuid,
	"form_id" uuid,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"version" integer NOT NULL,
	"write_mode" text NOT NULL,
	"assertion_mode" text,
	"spec" text NOT NULL,
	"read_store" boolean NOT NULL,
	"updated_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp with time zone,
	CONSTRAINT "test_cases_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "test_cases" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "weakenings" (
	"workspace_id" uuid NOT NULL,
	"workflow_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"case_id" integer NOT NULL,
	"name" text NOT NULL,
	"deleted" boolean NOT NULL,
	"reasons" text[] NOT NULL,
	"actor" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "weakenings_workspace_id_workflow_id_id_pk" PRIMARY KEY("workspace_id","workflow_id","id")
);
--> statement-breakpoint
ALTER TABLE "weakenings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "connections" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"grant_id" uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"kind" text DEFAULT 'token' NOT NULL,
	"name" text NOT NULL,
	"client_name" text,
	"level" text NOT NULL,
	"allow_secrets" boolean NOT NULL,
	"data_store_data" text NOT NULL,
	"workflow_ids" uuid[],
	"response_bytes" integer NOT NULL,
	"expires_at" timestamp with time zone,
	"revoked_at" timestamp with time zone,
	"last_used_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "connections_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "connections" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "request_windows" (
	"grant_id" uuid PRIMARY KEY NOT NULL,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL,
	"requests" integer DEFAULT 1 NOT NULL
);
--> statement-breakpoint
ALTER TABLE "request_windows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "signing_keys" (
	"grant_id" uuid PRIMARY KEY NOT NULL,
	"sealed" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "signing_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "throttles" (
	"key" text PRIMARY KEY NOT NULL,
	"attempts" integer DEFAULT 1 NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "throttles" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "tokens" (
	"hash" text PRIMARY KEY NOT NULL,
	"grant_id" uuid NOT NULL,
	"expires_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "tokens" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "used_signatures" (
	"signature" text PRIMARY KEY NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "used_signatures" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "form_revisions" (
	"workspace_id" uuid NOT NULL,
	"form_id" uuid NOT NULL,
	"revision" integer NOT NULL,
	"id" uuid NOT NULL,
	"definition" text NOT NULL,
	"fingerprint" text NOT NULL,
	"author" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "form_revisions_workspace_id_form_id_revision_pk" PRIMARY KEY("workspace_id","form_id","revision")
);
--> statement-breakpoint
ALTER TABLE "form_revisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "forms" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"name" text NOT NULL,
	"revision" integer NOT NULL,
	"pages" integer NOT NULL,
	"fields" integer NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp with time zone,
	CONSTRAINT "forms_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "forms" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "approvals" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"connection_id" uuid NOT NULL,
	"binding" text NOT NULL,
	"steps" text NOT NULL,
	"status" text NOT NULL,
	"decided_by" text,
	"used_by_run_id" uuid,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "approvals_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "approvals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "reviews" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"position" text NOT NULL,
	"assignee_id" uuid,
	"request" text NOT NULL,
	"answer" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "reviews_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "reviews" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "quality_decisions" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"review_id" uuid NOT NULL,
	"text" text NOT NULL,
	"owner" text NOT NULL,
	"due_on" date NOT NULL,
	"test_id" bigint,
	"status" text DEFAULT 'open' NOT NULL,
	"note" text,
	"closed_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "quality_decisions_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "quality_decisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "quality_reviews" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"title" text NOT NULL,
	"question" text NOT NULL,
	"headline" text NOT NULL,
	"figures" text NOT NULL,
	"workflow_ids" uuid[] NOT NULL,
	"author_id" uuid NOT NULL,
	"author_name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "quality_reviews_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "quality_reviews" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "weekly_summaries" (
	"workspace_id" uuid PRIMARY KEY NOT NULL,
	"user_id" uuid NOT NULL,
	"weekday" integer NOT NULL,
	"hour" integer NOT NULL,
	"destinations" text NOT NULL,
	"next_at" timestamp with time zone NOT NULL,
	"last_delivery" text
);
--> statement-breakpoint
ALTER TABLE "weekly_summaries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "models" (
	"workspace_id" uuid NOT NULL,
	"name" text NOT NULL,
	"provider" text NOT NULL,
	"model_id" text NOT NULL,
	"base_url" text NOT NULL,
	"sealed" text,
	"is_default" boolean NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "models_workspace_id_name_pk" PRIMARY KEY("workspace_id","name")
);
--> statement-breakpoint
ALTER TABLE "models" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "oauth_clients" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"redirect_uris" text[] NOT NULL,
	"secret_hash" text,
	"approved" boolean DEFAULT false NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "oauth_clients" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "oauth_vouchers" (
	"hash" text PRIMARY KEY NOT NULL,
	"type" text NOT NULL,
	"grant_id" uuid NOT NULL,
	"client_id" text NOT NULL,
	"redirect_uri" text,
	"code_challenge" text,
	"spent_at" timestamp with time zone,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "oauth_vouchers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "counters" (
	"workspace_id" uuid NOT NULL,
	"name" text NOT NULL,
	"last" integer NOT NULL,
	CONSTRAINT "counters_workspace_id_name_pk" PRIMARY KEY("workspace_id","name")
);
--> statement-breakpoint
ALTER TABLE "counters" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "plan_executions" (
	"workspace_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"plan_id" integer,
	"name" text NOT NULL,
	"trigger" text NOT NULL,
	"rerun_of" integer,
	"settings" text NOT NULL,
	"starter" text NOT NULL,
	"connection_id" uuid,
	"commit" text,
	"branch" text,
	"stopped" boolean DEFAULT false NOT NULL,
	"message" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"started_at" timestamp with time zone,
	"touched_at" timestamp with time zone DEFAULT now() NOT NULL,
	"ended_at" timestamp with time zone,
	CONSTRAINT "plan_executions_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "plan_executions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "plan_results" (
	"workspace_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"execution_id" integer NOT NULL,
	"case_id" integer NOT NULL,
	"case_version" integer NOT NULL,
	"type" text NOT NULL,
	"name" text NOT NULL,
	"workflow_id" uuid,
	"revision" integer,
	"suite_id" integer,
	"suite_name" text,
	"target" text NOT NULL,
	"status" text NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"lease_until" timestamp with time zone,
	"started_at" timestamp with time zone,
	"duration_ms" double precision,
	"cause" text,
	"message" text,
	"mismatch_count" integer DEFAULT 0 NOT NULL,
	"mismatches" text,
	"steps" text,
	"record_id" uuid,
	"run_id" uuid,
	"read_store" boolean DEFAULT false NOT NULL,
	"called" text[],
	CONSTRAINT "plan_results_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "plan_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "test_plans" (
	"workspace_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"updated_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	"version_id" integer NOT NULL,
	"devices" text NOT NULL,
	"settings" text NOT NULL,
	"schedule" text,
	"armed_by" text,
	"next_run_at" timestamp with time zone,
	"notice" text,
	CONSTRAINT "test_plans_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "test_plans" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "test_suites" (
	"workspace_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"updated_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	"version_id" integer NOT NULL,
	"parent_id" integer NOT NULL,
	"type" text NOT NULL,
	"tags" text[] NOT NULL,
	"case_ids" integer[] NOT NULL,
	CONSTRAINT "test_suites_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "test_suites" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "workspace_versions" (
	"workspace_id" uuid NOT NULL,
	"id" integer NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"updated_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "workspace_versions_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "workspace_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "relayed_progress" (
	"workspace_id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"lease_id" uuid NOT NULL,
	"batch" integer NOT NULL,
	"events" text NOT NULL,
	CONSTRAINT "relayed_progress_lease_id_batch_pk" PRIMARY KEY("lease_id","batch")
);
--> statement-breakpoint
ALTER TABLE "relayed_progress" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "failure_causes" (
	"workspace_id" uuid NOT NULL,
	"id" bigint NOT NULL,
	"code" text,
	"pattern" text,
	CONSTRAINT "failure_causes_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "failure_causes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "quarantines" (
	"workspace_id" uuid NOT NULL,
	"test_id" bigint NOT NULL,
	"owner" text NOT NULL,
	"reason" text NOT NULL,
	"until" date NOT NULL,
	"actor" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "quarantines_workspace_id_test_id_pk" PRIMARY KEY("workspace_id","test_id")
);
--> statement-breakpoint
ALTER TABLE "quarantines" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "result_scopes" (
	"workspace_id" uuid NOT NULL,
	"id" bigint NOT NULL,
	"coarse_id" bigint NOT NULL,
	"source" text NOT NULL,
	"suite" text NOT NULL,
	"browser" text NOT NULL,
	"workflow_id" uuid,
	CONSTRAINT "result_scopes_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "result_scopes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "results" (
	"workspace_id" uuid NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "results_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"test_id" bigint NOT NULL,
	"scope_id" bigint NOT NULL,
	"ran_at" timestamp with time zone NOT NULL,
	"version" bigint,
	"cause_id" bigint,
	"duration_ms" real,
	"work_in_progress" boolean NOT NULL,
	"retried" boolean NOT NULL,
	"flipped" boolean DEFAULT false NOT NULL,
	"read_store" boolean NOT NULL,
	"called" text[],
	"outcome" text NOT NULL,
	"message" text,
	"commit" text,
	"branch" text,
	"revision" integer,
	"case_version" integer,
	"run_id" uuid,
	"upload_id" uuid,
	"plan_execution_id" integer,
	"actor" text,
	CONSTRAINT "results_key" PRIMARY KEY("scope_id","ran_at","id")
);
--> statement-breakpoint
ALTER TABLE "results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "tests" (
	"workspace_id" uuid NOT NULL,
	"id" bigint NOT NULL,
	"scope_id" bigint NOT NULL,
	"case_id" integer,
	"first_ran_at" timestamp with time zone,
	"last_ran_at" timestamp with time zone,
	"first_in_progress_at" timestamp with time zone,
	"last_in_progress_at" timestamp with time zone,
	"class_name" text NOT NULL,
	"name" text NOT NULL,
	"parameters" text NOT NULL,
	"reported_owner" text,
	"owner" text,
	CONSTRAINT "tests_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "tests" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "journal" (
	"workspace_id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"position" text NOT NULL,
	"entry" text,
	CONSTRAINT "journal_workspace_id_run_id_position_pk" PRIMARY KEY("workspace_id","run_id","position")
);
--> statement-breakpoint
ALTER TABLE "journal" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "run_rollups" (
	"workspace_id" uuid NOT NULL,
	"bucket" timestamp with time zone NOT NULL,
	"workflow_id" uuid NOT NULL,
	"connection_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"shard" smallint NOT NULL,
	"runs" integer NOT NULL,
	CONSTRAINT "run_rollups_key" PRIMARY KEY("workspace_id","bucket","workflow_id","connection_id","kind","status","shard")
);
--> statement-breakpoint
ALTER TABLE "run_rollups" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "runs" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"workflow_id" uuid NOT NULL,
	"revision" integer NOT NULL,
	"kind" text NOT NULL,
	"mode" text NOT NULL,
	"status" text NOT NULL,
	"user_id" uuid NOT NULL,
	"connection_id" uuid,
	"actor" text NOT NULL,
	"door" text NOT NULL,
	"address" text,
	"tool" text NOT NULL,
	"idempotency_key" text,
	"fingerprint" text NOT NULL,
	"retry_of" uuid,
	"credits" integer DEFAULT 0 NOT NULL,
	"read_store" boolean DEFAULT false NOT NULL,
	"lease_id" uuid,
	"lease_until" timestamp with time zone,
	"recoveries" smallint DEFAULT 0 NOT NULL,
	"deadline" timestamp with time zone NOT NULL,
	"stop_reason" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"duration_ms" double precision,
	"evidence" text[],
	"batch_id" uuid,
	"case_id" integer,
	"test_case" text,
	"failure" text,
	"start" text NOT NULL,
	"trace" text,
	CONSTRAINT "runs_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "runs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "usage" (
	"workspace_id" uuid NOT NULL,
	"month" date NOT NULL,
	"connection_id" uuid NOT NULL,
	"step_credits" integer DEFAULT 0 NOT NULL,
	"ai_tokens" bigint DEFAULT 0 NOT NULL,
	"api_units" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "usage_workspace_id_month_connection_id_pk" PRIMARY KEY("workspace_id","month","connection_id")
);
--> statement-breakpoint
ALTER TABLE "usage" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "secrets" (
	"workspace_id" uuid NOT NULL,
	"root" text NOT NULL,
	"name" text NOT NULL,
	"sealed" text NOT NULL,
	"hosts" text[] NOT NULL,
	"type" text,
	"settings" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "secrets_workspace_id_root_name_pk" PRIMARY KEY("workspace_id","root","name")
);
--> statement-breakpoint
ALTER TABLE "secrets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "data_stores" (
	"workspace_id" uuid NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "data_stores_workspace_id_name_pk" PRIMARY KEY("workspace_id","name")
);
--> statement-breakpoint
ALTER TABLE "data_stores" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "store_rows" (
	"workspace_id" uuid NOT NULL,
	"store" text NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"json" text NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "store_rows_workspace_id_store_key_pk" PRIMARY KEY("workspace_id","store","key")
);
--> statement-breakpoint
ALTER TABLE "store_rows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "failing_spells" (
	"workspace_id" uuid NOT NULL,
	"test_id" bigint NOT NULL,
	"began_at" timestamp with time zone NOT NULL,
	"ended_at" timestamp with time zone NOT NULL,
	"work_in_progress" boolean NOT NULL,
	"lasting" boolean GENERATED ALWAYS AS (case when isfinite(ended_at) then ended_at - began_at >= interval '24 hours' else true end) STORED,
	CONSTRAINT "failing_spells_key" PRIMARY KEY("test_id","work_in_progress","began_at")
);
--> statement-breakpoint
ALTER TABLE "failing_spells" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "failure_tallies" (
	"workspace_id" uuid NOT NULL,
	"bucket" timestamp with time zone NOT NULL,
	"scope_id" bigint NOT NULL,
	"span" integer NOT NULL,
	"work_in_progress" boolean NOT NULL,
	"test_id" bigint NOT NULL,
	"cause_id" bigint NOT NULL,
	"failures" integer NOT NULL,
	CONSTRAINT "failure_tallies_key" PRIMARY KEY("workspace_id","work_in_progress","span","bucket","test_id","cause_id","scope_id")
);
--> statement-breakpoint
ALTER TABLE "failure_tallies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "flake_tallies" (
	"workspace_id" uuid NOT NULL,
	"bucket" timestamp with time zone NOT NULL,
	"scope_id" bigint NOT NULL,
	"span" integer NOT NULL,
	"work_in_progress" boolean NOT NULL,
	"test_id" bigint NOT NULL,
	"retries" integer NOT NULL,
	"flips" integer NOT NULL,
	CONSTRAINT "flake_tallies_key" PRIMARY KEY("workspace_id","span","bucket","test_id","scope_id","work_in_progress")
);
--> statement-breakpoint
ALTER TABLE "flake_tallies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "outcome_tallies" (
	"workspace_id" uuid NOT NULL,
	"bucket" timestamp with time zone NOT NULL,
	"scope_id" bigint NOT NULL,
	"span" integer NOT NULL,
	"work_in_progress" boolean NOT NULL,
	"coarse" boolean NOT NULL,
	"passed" integer NOT NULL,
	"failed" integer NOT NULL,
	"errored" integer NOT NULL,
	"incomplete" integer NOT NULL,
	"skipped" integer NOT NULL,
	"not_asserted" integer NOT NULL,
	"flaky" integer NOT NULL,
	"durations" numeric NOT NULL,
	CONSTRAINT "outcome_tallies_key" PRIMARY KEY("workspace_id","coarse","span","bucket","scope_id","work_in_progress")
);
--> statement-breakpoint
ALTER TABLE "outcome_tallies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "run_tallies" (
	"workspace_id" uuid NOT NULL,
	"subject_id" uuid NOT NULL,
	"live" boolean NOT NULL,
	"bucket" timestamp with time zone NOT NULL,
	"succeeded" integer NOT NULL,
	"failed" integer NOT NULL,
	"timeout" integer NOT NULL,
	"cancelled" integer NOT NULL,
	CONSTRAINT "run_tallies_key" PRIMARY KEY("workspace_id","subject_id","live","bucket")
);
--> statement-breakpoint
ALTER TABLE "run_tallies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "usage_tallies" (
	"workspace_id" uuid NOT NULL,
	"bucket" timestamp with time zone NOT NULL,
	"connection_id" uuid NOT NULL,
	"step_credits" integer NOT NULL,
	"ai_tokens" bigint NOT NULL,
	CONSTRAINT "usage_tallies_workspace_id_bucket_connection_id_pk" PRIMARY KEY("workspace_id","bucket","connection_id")
);
--> statement-breakpoint
ALTER TABLE "usage_tallies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "memberships" (
	"workspace_id" uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "memberships_workspace_id_user_id_pk" PRIMARY KEY("workspace_id","user_id")
);
--> statement-breakpoint
ALTER TABLE "memberships" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "passwords" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"hash" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "passwords" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "users" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"email_confirmed" boolean DEFAULT false NOT NULL,
	"name" text NOT NULL,
	"session_version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
ALTER TABLE "users" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "workspaces" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"time_zone" text DEFAULT 'UTC' NOT NULL,
	"sample" boolean DEFAULT false NOT NULL,
	"billable_runs" boolean DEFAULT false NOT NULL,
	"stopped" boolean DEFAULT false NOT NULL,
	"max_concurrent_runs" integer DEFAULT 20 NOT NULL,
	"monthly_step_credits" integer DEFAULT 10000 NOT NULL,
	"monthly_ai_tokens" bigint DEFAULT 1000000 NOT NULL,
	"requests_per_minute" integer DEFAULT 600 NOT NULL,
	"workflows_version" integer DEFAULT 1 NOT NULL,
	"run_retention_days" integer DEFAULT 90 NOT NULL,
	"member_level" text DEFAULT 'full' NOT NULL,
	"member_allow_secrets" boolean DEFAULT false NOT NULL,
	"member_data_store_data" text DEFAULT 'read' NOT NULL,
	"publish_gate" boolean DEFAULT true NOT NULL,
	"main_branch" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "workspaces" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "events" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"type" text NOT NULL,
	"idempotency_key" text,
	"data" text NOT NULL,
	CONSTRAINT "events_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "events" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "seen_items" (
	"workspace_id" uuid NOT NULL,
	"workflow_id" uuid NOT NULL,
	"item" uuid NOT NULL,
	CONSTRAINT "seen_items_workspace_id_workflow_id_item_pk" PRIMARY KEY("workspace_id","workflow_id","item")
);
--> statement-breakpoint
ALTER TABLE "seen_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "triggers" (
	"workspace_id" uuid NOT NULL,
	"workflow_id" uuid NOT NULL,
	"revision" integer,
	"type" text NOT NULL,
	"params" text NOT NULL,
	"token_hash" text,
	"token_sealed" text,
	"requests" integer DEFAULT 0 NOT NULL,
	"counted_from" timestamp with time zone DEFAULT now() NOT NULL,
	"next_at" timestamp with time zone,
	"last_at" timestamp with time zone,
	"overflowed" boolean DEFAULT false NOT NULL,
	"last_error" text,
	CONSTRAINT "triggers_workspace_id_workflow_id_pk" PRIMARY KEY("workspace_id","workflow_id")
);
--> statement-breakpoint
ALTER TABLE "triggers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "uploads" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"fingerprint" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "uploads_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "uploads" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "revisions" (
	"workspace_id" uuid NOT NULL,
	"workflow_id" uuid NOT NULL,
	"revision" integer NOT NULL,
	"definition" text NOT NULL,
	"uses" text[] DEFAULT '{}' NOT NULL,
	"label" text,
	"author" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "revisions_workspace_id_workflow_id_revision_pk" PRIMARY KEY("workspace_id","workflow_id","revision")
);
--> statement-breakpoint
ALTER TABLE "revisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "workflows" (
	"workspace_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"name" text NOT NULL,
	"revision" integer NOT NULL,
	"live_revision" integer,
	"is_chat" boolean DEFAULT false NOT NULL,
	"author_id" uuid NOT NULL,
	"private" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp with time zone,
	CONSTRAINT "workflows_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "workflows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_inviter_id_users_id_fk" FOREIGN KEY ("inviter_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "password_resets" ADD CONSTRAINT "password_resets_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activity" ADD CONSTRAINT "activity_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "evidence" ADD CONSTRAINT "evidence_result" FOREIGN KEY ("workspace_id","result_id") REFERENCES "public"."plan_results"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "evidence_files" ADD CONSTRAINT "evidence_files_evidence" FOREIGN KEY ("workspace_id","result_id","attempt") REFERENCES "public"."evidence"("workspace_id","result_id","attempt") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "resolved_steps" ADD CONSTRAINT "resolved_steps_case" FOREIGN KEY ("workspace_id","case_id") REFERENCES "public"."test_cases"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "test_notes" ADD CONSTRAINT "test_notes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "case_results" ADD CONSTRAINT "case_results_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "case_batches" ADD CONSTRAINT "case_batches_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "publications" ADD CONSTRAINT "publications_workflow" FOREIGN KEY ("workspace_id","workflow_id") REFERENCES "public"."workflows"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "test_cases" ADD CONSTRAINT "test_cases_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "test_cases" ADD CONSTRAINT "test_cases_workflow" FOREIGN KEY ("workspace_id","workflow_id") REFERENCES "public"."workflows"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "test_cases" ADD CONSTRAINT "test_cases_form" FOREIGN KEY ("workspace_id","form_id") REFERENCES "public"."forms"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "weakenings" ADD CONSTRAINT "weakenings_workflow" FOREIGN KEY ("workspace_id","workflow_id") REFERENCES "public"."workflows"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "form_revisions" ADD CONSTRAINT "form_revisions_form" FOREIGN KEY ("workspace_id","form_id") REFERENCES "public"."forms"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "forms" ADD CONSTRAINT "forms_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quality_decisions" ADD CONSTRAINT "quality_decisions_review" FOREIGN KEY ("workspace_id","review_id") REFERENCES "public"."quality_reviews"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quality_reviews" ADD CONSTRAINT "quality_reviews_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "weekly_summaries" ADD CONSTRAINT "weekly_summaries_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "weekly_summaries" ADD CONSTRAINT "weekly_summaries_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "models" ADD CONSTRAINT "models_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "oauth_vouchers" ADD CONSTRAINT "oauth_vouchers_client_id_oauth_clients_id_fk" FOREIGN KEY ("client_id") REFERENCES "public"."oauth_clients"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "counters" ADD CONSTRAINT "counters_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_executions" ADD CONSTRAINT "plan_executions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_results" ADD CONSTRAINT "plan_results_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "plan_results" ADD CONSTRAINT "plan_results_execution" FOREIGN KEY ("workspace_id","execution_id") REFERENCES "public"."plan_executions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "test_plans" ADD CONSTRAINT "test_plans_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "test_suites" ADD CONSTRAINT "test_suites_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "workspace_versions" ADD CONSTRAINT "workspace_versions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "relayed_progress" ADD CONSTRAINT "relayed_progress_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "failure_causes" ADD CONSTRAINT "failure_causes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quarantines" ADD CONSTRAINT "quarantines_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "result_scopes" ADD CONSTRAINT "result_scopes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "journal" ADD CONSTRAINT "journal_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_rollups" ADD CONSTRAINT "run_rollups_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_revision" FOREIGN KEY ("workspace_id","workflow_id","revision") REFERENCES "public"."revisions"("workspace_id","workflow_id","revision") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "usage" ADD CONSTRAINT "usage_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "secrets" ADD CONSTRAINT "secrets_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "data_stores" ADD CONSTRAINT "data_stores_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "store_rows" ADD CONSTRAINT "store_rows_store" FOREIGN KEY ("workspace_id","store") REFERENCES "public"."data_stores"("workspace_id","name") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_tallies" ADD CONSTRAINT "run_tallies_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "usage_tallies" ADD CONSTRAINT "usage_tallies_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passwords" ADD CONSTRAINT "passwords_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seen_items" ADD CONSTRAINT "seen_items_trigger" FOREIGN KEY ("workspace_id","workflow_id") REFERENCES "public"."triggers"("workspace_id","workflow_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "triggers" ADD CONSTRAINT "triggers_workflow" FOREIGN KEY ("workspace_id","workflow_id") REFERENCES "public"."workflows"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "uploads" ADD CONSTRAINT "uploads_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "revisions" ADD CONSTRAINT "revisions_workflow" FOREIGN KEY ("workspace_id","workflow_id") REFERENCES "public"."workflows"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "workflows" ADD CONSTRAINT "workflows_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "workflows" ADD CONSTRAINT "workflows_author_id_users_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "password_resets_user_id_index" ON "password_resets" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "activity_by_action" ON "activity" USING btree ("workspace_id","action","id");--> statement-breakpoint
CREATE INDEX "activity_by_user" ON "activity" USING btree ("workspace_id","user_id","id");--> statement-breakpoint
CREATE INDEX "activity_by_connection" ON "activity" USING btree ("connection_id","id");--> statement-breakpoint
CREATE INDEX "activity_refused_by_connection" ON "activity" USING btree ("connection_id","id") WHERE outcome = 'refused';--> statement-breakpoint
CREATE INDEX "activity_refused" ON "activity" USING btree ("workspace_id","id") WHERE outcome = 'refused';--> statement-breakpoint
CREATE UNIQUE INDEX "test_notes_name" ON "test_notes" USING btree ("workspace_id","kind","name");--> statement-breakpoint
CREATE INDEX "case_results_by_case" ON "case_results" USING btree ("workspace_id","case_id","id") WHERE case_id is not null;--> statement-breakpoint
CREATE INDEX "case_results_by_revision" ON "case_results" USING btree ("workflow_id","revision","case_id","id") WHERE workflow_id is not null;--> statement-breakpoint
CREATE INDEX "case_results_by_batch" ON "case_results" USING btree ("batch_id") WHERE batch_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "case_batches_idempotency" ON "case_batches" USING btree ("idempotency_key","workspace_id");--> statement-breakpoint
CREATE INDEX "case_batches_open" ON "case_batches" USING btree ("workspace_id") WHERE lease_until is not null;--> statement-breakpoint
CREATE INDEX "test_cases_by_form" ON "test_cases" USING btree ("form_id","id") WHERE form_id is not null;--> statement-breakpoint
CREATE INDEX "test_cases_by_workflow" ON "test_cases" USING btree ("workflow_id","id");--> statement-breakpoint
CREATE INDEX "connections_grant_id_index" ON "connections" USING btree ("grant_id");--> statement-breakpoint
CREATE INDEX "tokens_grant_id_index" ON "tokens" USING btree ("grant_id");--> statement-breakpoint
CREATE INDEX "approvals_by_run" ON "approvals" USING btree ("workspace_id","run_id");--> statement-breakpoint
CREATE INDEX "approvals_by_connection" ON "approvals" USING btree ("connection_id","expires_at");--> statement-breakpoint
CREATE UNIQUE INDEX "reviews_by_position" ON "reviews" USING btree ("workspace_id","run_id","position");--> statement-breakpoint
CREATE INDEX "reviews_open" ON "reviews" USING btree ("workspace_id","id") WHERE answer is null;--> statement-breakpoint
CREATE INDEX "quality_decisions_by_review" ON "quality_decisions" USING btree ("workspace_id","review_id");--> statement-breakpoint
CREATE UNIQUE INDEX "models_one_default" ON "models" USING btree ("workspace_id") WHERE "models"."is_default";--> statement-breakpoint
CREATE INDEX "oauth_clients_approved_expires_at_index" ON "oauth_clients" USING btree ("approved","expires_at");--> statement-breakpoint
CREATE INDEX "oauth_vouchers_grant_id_index" ON "oauth_vouchers" USING btree ("grant_id");--> statement-breakpoint
CREATE INDEX "oauth_vouchers_client_id_index" ON "oauth_vouchers" USING btree ("client_id");--> statement-breakpoint
CREATE INDEX "oauth_vouchers_expires_at_index" ON "oauth_vouchers" USING btree ("expires_at");--> statement-breakpoint
CREATE INDEX "plan_executions_by_plan" ON "plan_executions" USING btree ("workspace_id","plan_id","id");--> statement-breakpoint
CREATE UNIQUE INDEX "plan_executions_active" ON "plan_executions" USING btree ("workspace_id","plan_id") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "plan_executions_by_end" ON "plan_executions" USING btree ("workspace_id","ended_at");--> statement-breakpoint
CREATE INDEX "plan_results_by_execution" ON "plan_results" USING btree ("workspace_id","execution_id","id");--> statement-breakpoint
CREATE INDEX "plan_results_open" ON "plan_results" USING btree ("workspace_id","status","execution_id","id") WHERE status in ('queued', 'running');--> statement-breakpoint
CREATE INDEX "plan_results_by_record" ON "plan_results" USING btree ("record_id") WHERE record_id is not null;--> statement-breakpoint
CREATE INDEX "plan_results_running" ON "plan_results" USING btree ("lease_until") WHERE lease_until is not null;--> statement-breakpoint
CREATE INDEX "relayed_progress_by_run" ON "relayed_progress" USING btree ("workspace_id","run_id");--> statement-breakpoint
CREATE INDEX "results_by_test" ON "results" USING btree ("test_id","ran_at","version","workspace_id","work_in_progress","outcome","scope_id");--> statement-breakpoint
CREATE INDEX "results_failed_on" ON "results" USING btree ("version","test_id") WHERE outcome in ('failed', 'errored') and version is not null;--> statement-breakpoint
CREATE INDEX "tests_by_case" ON "tests" USING btree ("case_id","workspace_id") WHERE case_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "runs_idempotency" ON "runs" USING btree ("idempotency_key","tool","workspace_id");--> statement-breakpoint
CREATE INDEX "runs_by_workflow" ON "runs" USING btree ("workflow_id","id");--> statement-breakpoint
CREATE INDEX "runs_by_starter" ON "runs" USING btree ("workspace_id","user_id","kind","mode","connection_id","id");--> statement-breakpoint
CREATE INDEX "runs_executed" ON "runs" USING btree ("workflow_id","id") WHERE mode = 'execute';--> statement-breakpoint
CREATE INDEX "runs_by_status" ON "runs" USING btree ("workspace_id","status","id") WHERE status <> 'succeeded';--> statement-breakpoint
CREATE INDEX "runs_of_cases_unfinished" ON "runs" USING btree ("workspace_id","batch_id") WHERE batch_id is not null and status in ('queued', 'running', 'waiting_approval');--> statement-breakpoint
CREATE INDEX "runs_by_lease" ON "runs" USING btree ("lease_until") WHERE lease_until is not null;--> statement-breakpoint
CREATE INDEX "failing_spells_lasting" ON "failing_spells" USING btree ("workspace_id","work_in_progress","ended_at","began_at","test_id") WHERE lasting;--> statement-breakpoint
CREATE INDEX "failing_spells_brief" ON "failing_spells" USING btree ("workspace_id","ended_at") WHERE not lasting;--> statement-breakpoint
CREATE INDEX "failure_tallies_by_cause" ON "failure_tallies" USING btree ("cause_id","span","bucket");--> statement-breakpoint
CREATE INDEX "outcome_tallies_by_scope" ON "outcome_tallies" USING btree ("scope_id","span","bucket");--> statement-breakpoint
CREATE INDEX "memberships_user_id_index" ON "memberships" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "events_by_type" ON "events" USING btree ("workspace_id","type","id");--> statement-breakpoint
CREATE UNIQUE INDEX "events_idempotency" ON "events" USING btree ("idempotency_key","workspace_id");--> statement-breakpoint
CREATE UNIQUE INDEX "triggers_by_token" ON "triggers" USING btree ("token_hash");--> statement-breakpoint
CREATE UNIQUE INDEX "uploads_once" ON "uploads" USING btree ("workspace_id","fingerprint");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "invitations" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "activity" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "evidence" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "evidence_files" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "resolved_steps" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "test_notes" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "case_results" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "case_batches" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "publications" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "test_cases" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "weakenings" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "connections" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_grant" ON "signing_keys" AS PERMISSIVE FOR INSERT TO public WITH CHECK (exists (select from connections where grant_id = signing_keys.grant_id));--> statement-breakpoint
CREATE POLICY "own_grant" ON "tokens" AS PERMISSIVE FOR INSERT TO public WITH CHECK (exists (select from connections where grant_id = tokens.grant_id));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "form_revisions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "forms" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "approvals" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "reviews" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quality_decisions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quality_reviews" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "weekly_summaries" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "models" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "counters" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "plan_executions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "plan_results" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "test_plans" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "test_suites" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "workspace_versions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "relayed_progress" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "failure_causes" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quarantines" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "result_scopes" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "results" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "tests" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "journal" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "run_rollups" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "runs" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "usage" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "secrets" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "data_stores" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "store_rows" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "failing_spells" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "failure_tallies" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "flake_tallies" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "outcome_tallies" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "run_tallies" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "usage_tallies" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "memberships" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "fellow_members" ON "users" AS PERMISSIVE FOR SELECT TO public USING (exists (select from memberships where user_id = users.id));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "workspaces" AS PERMISSIVE FOR ALL TO public USING (id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "events" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "seen_items" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "triggers" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "uploads" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "revisions" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());--> statement-breakpoint
CREATE POLICY "own_workspace" ON "workflows" AS PERMISSIVE FOR ALL TO public USING (workspace_id = current_workspace());