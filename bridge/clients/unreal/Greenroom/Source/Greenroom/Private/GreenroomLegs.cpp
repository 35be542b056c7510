#include "GreenroomLegs.h"

#include "AIController.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GreenroomActorComponent.h"
#include "GreenroomConvert.h"
#include "Navigation/PathFollowingComponent.h"
#include "NavigationData.h"
#include "NavigationSystem.h"

using namespace GreenroomConvert;

// Characters bump into each other, and may never stand on the very point.
static constexpr float NearEnough = 20;

// How far from a goal the nav mesh is looked for. The goal may be inside a table or a well.
static constexpr double Search = 300;

greenroom::Vec3 FGreenroomLegs::at() const { return ToVec3(Part.GetFeet()); }
greenroom::Vec3 FGreenroomLegs::facing() const { return ToFacing(Part.GetOwner()->GetActorRotation()); }
double FGreenroomLegs::reach() const { return Part.Reach; }

greenroom::Stride FGreenroomLegs::stride() const
{
	const AAIController* Controller = GetController();
	greenroom::Stride Out;
	Out.has_stopped = !Controller || Controller->GetMoveStatus() == EPathFollowingStatus::Idle;

	// The controller lets go of a path at its end, and calls the end of a partial one a success.
	Out.is_partial = Path.IsValid() && Path->IsPartial();
	return Out;
}

void FGreenroomLegs::put(const greenroom::Vec3& Point)
{
	const FVector Pivot = FromStory(Point) + Part.PivotOffset();
	Part.GetOwner()->SetActorLocation(Pivot, false, nullptr, ETeleportType::TeleportPhysics);
}

void FGreenroomLegs::face(const greenroom::Vec3& Direction)
{
	Part.GetOwner()->SetActorRotation(FromStory(Direction).Rotation());
}

bool FGreenroomLegs::go(const greenroom::Vec3& Goal, double Speed)
{
	ACharacter* Character = GetCharacter();
	if (!Character || !Character->GetCharacterMovement()) return false;
	if (!Character->GetController()) Character->SpawnDefaultController();
	AAIController* Controller = GetController();
	UNavigationSystemV1* Navigation = FNavigationSystem::GetCurrent<UNavigationSystemV1>(Part.GetWorld());
	if (!Controller || !Navigation) return false;

	FNavLocation OnMesh;
	const FNavAgentProperties& Agent = Controller->GetNavAgentPropertiesRef();
	if (!Navigation->ProjectPointToNavigation(FromStory(Goal), OnMesh, FVector(Search), &Agent)) return false;
	Character->GetCharacterMovement()->MaxWalkSpeed = static_cast<float>(Speed);

	FAIMoveRequest Request(OnMesh.Location);
	Request.SetAllowPartialPath(true);
	Request.SetAcceptanceRadius(NearEnough);
	Request.SetReachTestIncludesAgentRadius(false);
	Path.Reset();
	return Controller->MoveTo(Request, &Path).Code != EPathFollowingRequestResult::Failed;
}

void FGreenroomLegs::stop()
{
	Path.Reset();
	if (AAIController* Controller = GetController()) Controller->StopMovement();
}

ACharacter* FGreenroomLegs::GetCharacter() const { return Cast<ACharacter>(Part.GetOwner()); }

AAIController* FGreenroomLegs::GetController() const
{
	const ACharacter* Character = GetCharacter();
	return Character ? Cast<AAIController>(Character->GetController()) : nullptr;
}
