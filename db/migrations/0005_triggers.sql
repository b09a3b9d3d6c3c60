-- Commits with a webhook's run. It proves that the server's copy of the trigger is current, and counts the request.
CREATE FUNCTION claim_delivery(token text, armed integer, per_minute integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE counted integer;
BEGIN
  UPDATE triggers SET last_at = now(), last_error = NULL,
    requests = CASE WHEN counted_from > now() - interval '1 minute' THEN requests + 1 ELSE 1 END,
    counted_from = CASE WHEN counted_from > now() - interval '1 minute' THEN counted_from ELSE now() END
  WHERE token_hash = token AND revision = armed RETURNING requests INTO counted;
  IF NOT FOUND THEN RAISE EXCEPTION 'The webhook has changed.' USING ERRCODE = 'GR001'; END IF;
  IF counted > per_minute THEN RAISE EXCEPTION 'The webhook is past its rate.' USING ERRCODE = 'GR002'; END IF;
END $$;
