import { ButtonLink } from "./_ui/button";
import { CentredPage } from "./_ui/centred";

export default function NotFound() {
  return (
    <CentredPage title="Page not found" description="It does not exist, or it is in a workspace that you are not in.">
      <ButtonLink href="/" variant="primary" className="w-full">
        Go to your workspace
      </ButtonLink>
    </CentredPage>
  );
}
