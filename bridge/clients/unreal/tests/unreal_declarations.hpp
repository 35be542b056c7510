// The names and types of as much of Unreal as the plugin uses, so that its calls into the client can be
// compiled. Nothing here runs, and the header tool's rules are not checked.
// clang-format off
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#define UCLASS(...)
#define USTRUCT(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY() public: static UScriptStruct* StaticStruct();
#define GREENROOM_API
#define PLATFORM_WINDOWS 0
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define IMPLEMENT_MODULE(...)
#define DECLARE_LOG_CATEGORY_EXTERN(name, ...) extern int name
#define DEFINE_LOG_CATEGORY(name) int name
#define UE_LOG(name, level, ...) { name = FString::Printf(__VA_ARGS__).IsEmpty(); }
#define RETURN_QUICK_DECLARE_CYCLE_STAT(...) return {}
#define TEXT(text) u"" text
#define TCHAR_TO_UTF8(text) Narrow(text)
#define UTF8_TO_TCHAR(text) Widen(text)
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(name) using name = Event<>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(name, A, a) using name = Event<A>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(name, A, a, B, b) using name = Event<A, B>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(name, A, a, B, b, C, c) using name = Event<A, B, C>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(name, A, a, B, b, C, c, D, d) using name = Event<A, B, C, D>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FiveParams(name, A, a, B, b, C, c, D, d, E, e) using name = Event<A, B, C, D, E>

using uint8 = std::uint8_t;
using uint16 = std::uint16_t;
using int32 = int;
using int64 = long long;
using TCHAR = char16_t;
const char* Narrow(const TCHAR*);
const TCHAR* Widen(const char*);

template <class... A> struct Event {
  void Broadcast(A...) const;
  void RemoveAll(const void*);
  template <class T> void AddUObject(T*, void (T::*)(A...));
  template <class T> static Event CreateUObject(T*, void (T::*)(A...));
};
template <class T> struct TArray {
  void Add(const T&);
  int32 Num() const;
  T *GetData(), *begin(), *end();
  const T *begin() const, *end() const;
  bool operator!=(const TArray&) const;
};
template <class K, class V> struct TMap {
  struct Pair { K Key; V Value; };
  void Add(const K&, const V&);
  const Pair *begin() const, *end() const;
};
template <class T> struct TSharedPtr : std::shared_ptr<T> { void Reset(); bool IsValid() const; };
template <class T> struct TWeakPtr { void operator=(const TSharedPtr<T>&); TSharedPtr<T> Pin() const; bool IsValid() const; };
template <class T> struct TWeakObjectPtr { TWeakObjectPtr(T*); bool IsValid() const; T *Get() const, *operator->() const; };
template <class T, class... A> auto MakeShared(A&&... a) -> decltype(T(std::forward<A>(a)...), TSharedPtr<T>());
template <class T> T&& MoveTemp(T&);

struct FString {
  FString(const TCHAR* = u"");
  static FString Printf(const TCHAR*, ...);
  const TCHAR* operator*() const;
  FString operator/(const FString&) const;
  bool operator==(const FString&) const, IsEmpty() const, RemoveFromStart(const TCHAR*);
  bool StartsWith(const TCHAR*) const, EndsWith(const TCHAR*) const;
};
struct FName { FString ToString() const; };
struct FRotator;
struct FVector {
  static const FVector ZeroVector;
  double X, Y, Z;
  explicit FVector(double);
  FVector(double, double, double);
  FVector operator+(const FVector&) const, operator-(const FVector&) const;
  FRotator Rotation() const;
};
struct FRotator { double Yaw; FRotator(double, double, double); FVector Vector() const; };
struct FPaths { static FString ProjectContentDir(); static bool MakePathRelativeTo(FString&, const TCHAR*); };
struct FFileHelper { static bool LoadFileToArray(TArray<uint8>&, const TCHAR*); };
struct IFileManager { static IFileManager& Get(); void FindFilesRecursive(TArray<FString>&, const TCHAR*, const TCHAR*, bool, bool); };

class AActor;
class UGameInstance;
class UWorld;
struct UScriptStruct { bool CompareScriptStruct(const void*, const void*, unsigned) const; };
struct UObject { virtual ~UObject(); UWorld* GetWorld() const; };
template <class T> T* Cast(UObject*);
template <class T> T* NewObject(UObject*);

struct TStatId {};
struct FSubsystemCollectionBase;
struct USubsystem : UObject { using Super = USubsystem; virtual void Initialize(FSubsystemCollectionBase&), Deinitialize(); };
struct UGameInstanceSubsystem : USubsystem {};
struct UTickableWorldSubsystem : USubsystem {
  virtual void Tick(float);
  virtual TStatId GetStatId() const;
  virtual bool IsTickableWhenPaused() const;
};
class UGameInstance : public UObject { public: template <class T> T* GetSubsystem() const; };
class ULevel { public: TArray<AActor*> Actors; };
struct FWorldDelegates { static Event<ULevel*, UWorld*> LevelAddedToWorld; };
struct FOnActorSpawned { using FDelegate = Event<AActor*>; };
class UWorld : public UObject { public:
  template <class T> T* GetSubsystem() const;
  UGameInstance* GetGameInstance() const;
  bool IsPaused() const, HasBegunPlay() const;
  void AddOnActorSpawnedHandler(const FOnActorSpawned::FDelegate&);
};
template <class T> struct TActorIterator { TActorIterator(UWorld*); explicit operator bool() const; void operator++(); T* operator*() const; };

enum ELevelTick {};
enum class ETeleportType { TeleportPhysics };
namespace EEndPlayReason { enum Type {}; }
namespace EComponentMobility { enum Type { Movable }; }
struct FActorComponentTickFunction { bool bCanEverTick; };
struct UActorComponent : UObject {
  using Super = UActorComponent;
  FActorComponentTickFunction PrimaryComponentTick;
  virtual void BeginPlay(), EndPlay(EEndPlayReason::Type), TickComponent(float, ELevelTick, FActorComponentTickFunction*);
  AActor* GetOwner() const;
  bool HasBegunPlay() const;
  void RegisterComponent();
};
struct USceneComponent { void SetMobility(EComponentMobility::Type); };
struct UCapsuleComponent { float GetScaledCapsuleHalfHeight() const; };
struct UCharacterMovementComponent { float MaxWalkSpeed; void SetDefaultMovementMode(), DisableMovement(); };
class AActor : public UObject { public:
  TArray<FName> Tags;
  template <class T> T* FindComponentByClass() const;
  USceneComponent* GetRootComponent() const;
  FVector GetActorLocation() const;
  FRotator GetActorRotation() const;
  bool GetActorEnableCollision() const;
  void AddInstanceComponent(UActorComponent*), SetActorHiddenInGame(bool), SetActorEnableCollision(bool);
  void SetActorLocation(const FVector&, bool, void*, ETeleportType), SetActorRotation(FRotator);
  void SetActorLocationAndRotation(FVector, FRotator);
};
class ACharacter : public AActor { public:
  UCapsuleComponent* GetCapsuleComponent() const;
  UCharacterMovementComponent* GetCharacterMovement() const;
  AActor* GetController() const;
  void SpawnDefaultController();
};

namespace EPathFollowingStatus { enum Type { Idle }; }
namespace EPathFollowingRequestResult { enum Type { Failed }; }
struct FPathFollowingRequestResult { EPathFollowingRequestResult::Type Code; };
struct FNavAgentProperties;
struct FNavLocation { FNavLocation(); FVector Location; };
struct FNavigationPath { bool IsPartial() const; };
using FNavPathSharedPtr = TSharedPtr<FNavigationPath>;
struct FNavigationSystem { template <class T> static T* GetCurrent(UWorld*); };
struct UNavigationSystemV1 { bool ProjectPointToNavigation(const FVector&, FNavLocation&, const FVector&, const FNavAgentProperties*); };
struct FAIMoveRequest {
  FAIMoveRequest(const FVector&);
  void SetAllowPartialPath(bool), SetAcceptanceRadius(float), SetReachTestIncludesAgentRadius(bool);
};
class AAIController : public AActor { public:
  FPathFollowingRequestResult MoveTo(const FAIMoveRequest&, FNavPathSharedPtr*);
  EPathFollowingStatus::Type GetMoveStatus() const;
  const FNavAgentProperties& GetNavAgentPropertiesRef() const;
  void StopMovement();
};
