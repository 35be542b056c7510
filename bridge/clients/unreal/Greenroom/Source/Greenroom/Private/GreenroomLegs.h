#pragma once

#include "AI/Navigation/NavigationTypes.h"
#include "CoreMinimal.h"
#include "greenroom/legs.hpp"

class AAIController;
class ACharacter;
class UGreenroomActorComponent;

/** Walks a character on the nav mesh, with its AI controller. */
class FGreenroomLegs final : public greenroom::Legs
{
public:
	explicit FGreenroomLegs(UGreenroomActorComponent& InPart) : Part(InPart) {}

	virtual greenroom::Vec3 at() const override;
	virtual greenroom::Vec3 facing() const override;
	virtual greenroom::Stride stride() const override;
	virtual double reach() const override;
	virtual void put(const greenroom::Vec3& Point) override;
	virtual void face(const greenroom::Vec3& Direction) override;
	virtual bool go(const greenroom::Vec3& Goal, double Speed) override;
	virtual void stop() override;

private:
	ACharacter* GetCharacter() const;
	AAIController* GetController() const;

	UGreenroomActorComponent& Part;
	FNavPathSharedPtr Path;
};
