// Browser cases through the plan tools.

/** A case is its steps, or its whole spec. */
export async function suiteOf(client, cases, type = "BROWSER") {
  const ids = [];
  for (const given of cases) {
    const spec = Array.isArray(given) ? { steps: given } : given;
    ids.push((await client.mcp("create_test_case", { name: `Sample case ${ids.length + 1}`, type, ...spec })).id);
  }
  return (await client.mcp("create_test_suite", { name: "Sample suite", test_type: type, test_case_ids: ids })).id;
}

export const planOf = async (client, plan) =>
  (await client.mcp("create_test_plan", { name: "Sample plan", ...plan })).id;

export async function execute(client, planId) {
  const { id: execution_id } = await client.mcp("execute_test_plan", { test_plan_id: planId });
  const status = await client.mcp("get_test_plan_execution_status", { execution_id, waitSeconds: 45 });
  const { items } = await client.mcp("get_test_case_results", { execution_id });
  const withSteps = async (result) => ({
    ...result,
    steps: (await client.mcp("get_test_step_results", { resultId: result.id })).items,
  });
  return { status, results: await Promise.all(items.map(withSteps)) };
}

export async function runCases(client, cases, settings) {
  const devices = [{ browser: "chromium", suite_ids: [await suiteOf(client, cases)] }];
  return (await execute(client, await planOf(client, { ...settings, devices }))).results;
}
