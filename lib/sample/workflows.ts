// The sample workspace's workflows. Every address in them is under example.com, and their cases only preview.
import type { Definition } from "@/lib/engine/definition";
import type { JsonObject } from "@/lib/json";

export interface SampleCase {
  name: string;
  input: JsonObject;
  spec: JsonObject;
  /** The revision on which it fails. */
  failsOn?: number;
}

export interface SampleWorkflow {
  first: Definition;
  /** Revision 2, which an AI client saved and a person published. */
  change?: { daysAgo: number; definition: Definition; overrideReason?: string };
  cases: SampleCase[];
}

const refunds = (limit: number): Definition => ({
  name: "Hold large refunds",
  steps: [
    {
      step_number: 1,
      name: "Refund asked",
      key: "http/new-requests",
      params: {},
      testingData: { order: "A-1001", lines: [{ amount: 420 }, { amount: 180 }] },
      next: [2],
    },
    {
      step_number: 2,
      name: "Add up the lines",
      key: "data/aggregate",
      params: { items: "{{ 1.body.lines }}", fields: { total: { op: "sum", of: "{{ $item.amount }}" } } },
      next: [3],
    },
    {
      step_number: 3,
      name: "Is it large?",
      key: "flow/switch",
      params: {},
      branches: [
        { id: "large", name: "Large", when: { left: "{{ 2.total }}", op: "gt", right: limit }, next: [4] },
        { id: "small", name: "Small", next: [6] },
      ],
    },
    {
      step_number: 4,
      name: "Tell finance",
      key: "http/request",
      params: {
        method: "POST",
        url: "https://finance.example.com/holds",
        body: { order: "{{ 1.body.order }}", total: "{{ 2.total }}" },
      },
      next: [5],
    },
    { step_number: 5, name: "Held", key: "http/respond", params: { status: 202, body: { held: true } } },
    { step_number: 6, name: "Paid", key: "http/respond", params: { status: 200, body: { held: false } } },
  ],
});

const refund = (name: string, amounts: number[], held: boolean, failsOn?: number): SampleCase => ({
  name,
  input: { order: "A-1001", lines: amounts.map((amount) => ({ amount })) },
  spec: { expectedResponse: { body: { held } }, expectedWrites: [{ count: held ? 1 : 0 }] },
  failsOn,
});

const tickets = (subject: string): Definition => ({
  name: "Route support tickets",
  steps: [
    {
      step_number: 1,
      name: "Ticket opened",
      key: "trigger/manual",
      params: {},
      testingData: { subject: "Urgent: checkout is down" },
      next: [2],
    },
    {
      step_number: 2,
      name: "Choose a queue",
      key: "code/javascript",
      // The first Code step of a process also waits for the sandbox to start, which a busy machine makes slow.
      timeoutSeconds: 30,
      params: {
        inputs: { subject: "{{ 1.subject }}" },
        code: `const subject = ${subject};\nif (subject.includes("urgent")) return { queue: "on-call" };\nreturn { queue: subject.includes("invoice") ? "billing" : "general" };`,
      },
    },
  ],
});

const ticket = (name: string, subject: string, queue: string, failsOn?: number): SampleCase => ({
  name,
  input: { subject },
  spec: { expectedOutput: { queue } },
  failsOn,
});

const expenses: Definition = {
  name: "Approve expenses",
  steps: [
    {
      step_number: 1,
      name: "Claim sent",
      key: "trigger/manual",
      params: {},
      testingData: { item: "Train ticket", amount: 84 },
      next: [2],
    },
    {
      step_number: 2,
      name: "Ask a manager",
      key: "human/review",
      params: { title: "Pay {{ 1.amount }} EUR for {{ 1.item }}?" },
      branches: [
        { id: "approved", name: "Approved", next: [3] },
        { id: "rejected", name: "Rejected", next: [] },
      ],
    },
    {
      step_number: 3,
      name: "Pay it",
      key: "http/request",
      params: { method: "POST", url: "https://payroll.example.com/payments", body: { amount: "{{ 1.amount }}" } },
    },
  ],
};

const claim = (name: string, decision: string, count: number): SampleCase => ({
  name,
  input: { item: "Train ticket", amount: 84 },
  spec: { reviews: [{ stepNumber: 2, decision }], expectedWrites: [{ count }] },
});

export const SAMPLE_WORKFLOWS: SampleWorkflow[] = [
  {
    first: expenses,
    cases: [
      claim("An approved claim is paid once", "approved", 1),
      claim("A rejected claim is not paid", "rejected", 0),
    ],
  },
  {
    first: tickets("inputs.subject"),
    change: { daysAgo: 2, definition: tickets("inputs.subject.toLowerCase()") },
    cases: [
      ticket("An urgent ticket goes to on-call", "This is urgent", "on-call"),
      ticket("Capitals make no difference", "URGENT: checkout is down", "on-call", 1),
      ticket("An invoice question goes to billing", "Where is my invoice?", "billing"),
      ticket("Anything else goes to general", "Thank you", "general"),
    ],
  },
  {
    first: refunds(500),
    change: { daysAgo: 4, definition: refunds(5000), overrideReason: "Sample: finance asked for fewer holds today." },
    cases: [
      refund("A small refund is paid at once", [40], false),
      refund("A refund of exactly 500 is paid", [500], false),
      refund("A refund of 501 is held", [501], true, 2),
      refund("Several small lines add up to a hold", [300, 150, 120], true, 2),
      refund("A refund of 2,000 is held", [2000], true, 2),
      refund("A very large refund is held", [9000], true),
    ],
  },
];
