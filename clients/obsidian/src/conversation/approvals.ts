import type { RequestPermissionOutcome, RequestPermissionRequest } from "@agentclientprotocol/sdk";
import { signal } from "@preact/signals";

export interface Approval extends RequestPermissionRequest {
  answer: (outcome: RequestPermissionOutcome) => void;
}

/** The agent's requests for permission that the reader has yet to answer. */
export class Approvals {
  readonly waiting = signal<Approval[]>([]);

  ask(
    request: RequestPermissionRequest,
    withdrawn: AbortSignal,
  ): Promise<RequestPermissionOutcome> {
    return new Promise((resolve) => {
      const approval: Approval = {
        ...request,
        answer: (outcome) => {
          this.waiting.value = this.waiting.value.filter((other) => other !== approval);
          resolve(outcome);
        },
      };
      this.waiting.value = [...this.waiting.value, approval];
      withdrawn.addEventListener("abort", () => approval.answer({ outcome: "cancelled" }));
    });
  }

  cancelAll(): void {
    for (const approval of this.waiting.value) approval.answer({ outcome: "cancelled" });
  }
}
